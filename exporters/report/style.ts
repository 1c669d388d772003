/** What the Report page has from the workbench's own style. findings.html is made for paper, so it has one theme. */
export const PAPER_STYLE = `
:root { --gb-accent: #13806e; --gb-error: #c0362c; --gb-warning: #a86400; --gb-info: #56708f; --gb-line: #dcdfe3;
  --theme-foreground-muted: #5d636b; --theme-background-alt: #fff; color-scheme: light; }
@page { margin: 14mm 15mm; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 56rem; margin: 0 auto; padding: 1rem 1rem 4rem; color: #1b1e23;
  font: 14px/1.45 Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; }
header, header nav { display: flex; flex-wrap: wrap; gap: 0 1rem; }
header { padding-bottom: .5rem; border-bottom: 2px solid var(--gb-accent); color: var(--theme-foreground-muted); }
header nav { margin-left: auto; }
header strong, a { color: var(--gb-accent); }
h1 { margin: .7rem 0 .5rem; font-size: 1.9em; letter-spacing: -.02em; break-after: avoid; }
pre { font: .78em ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
.chapter + .chapter { margin-top: 3rem; border-top: 2px solid var(--gb-accent); }
@media print {
  body { max-width: none; padding: 0; zoom: .8; }
  .chapter + .chapter { margin-top: 0; border: 0; break-before: page; }
}
`;

/** Of the sections that the two share. Nothing is said by colour alone. */
export const SECTION_STYLE = `
.r-report { overflow-wrap: break-word; }
.r-report h2 { margin: 1.4rem 0 .1rem; font-size: 1.2em; font-weight: 700; letter-spacing: -.01em; }
.r-report :is(h2, h2 + p, h3, summary, .r-tier) { break-after: avoid; }
.r-report p { margin: .3rem 0; }
.r-report code { padding: .05em .25em; border-radius: .25em; background: rgb(128 128 128 / 13%); overflow-wrap: anywhere;
  font: .88em ui-monospace, Menlo, Consolas, monospace; }
:is(.r-whole, .r-beside) > svg { max-width: 100%; height: auto; background: none; }
.r-hint { color: var(--theme-foreground-muted); font-size: .9em; }
.r-whole, .r-report tr, .r-task, .r-picture { break-inside: avoid; }
.r-summary { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: .75rem; }
.r-summary > div { --tone: var(--gb-info); min-width: 0; padding: .6rem .9rem; border-top: 3px solid var(--tone); border-radius: .5rem;
  background: color-mix(in srgb, var(--tone) 9%, transparent); font-size: 1.07em; }
.r-summary > :first-child { --tone: var(--gb-error); }
.r-summary > :last-child { --tone: var(--gb-accent); }
.r-report .r-summary h2 { margin: 0; color: var(--tone); font-size: .8em; letter-spacing: .05em; text-transform: uppercase; }
.r-key { margin-right: .7em; white-space: nowrap; }
.r-key i { display: inline-block; width: .7em; height: .7em; margin-right: .35em; border-radius: 50%; }
.r-pictures { display: flex; flex-wrap: wrap; gap: .5rem 1.2rem; }
.r-steps > * { flex: 1 1 18rem; }
.r-report .r-picture { max-width: 100%; margin: .3rem 0; }
.r-picture > div { position: relative; overflow: hidden; border-radius: .5rem; background: #edf3f7; }
.r-report .r-picture > div > * { position: absolute; inset: 0; width: 100%; height: 100%; }
.r-floor { border-top: 1px solid #8d99a3; background: #dde4d8; }
.r-picture :is(path, circle) { fill: none; stroke: #c0362c; stroke-width: 2; }
.r-steps > :nth-child(2) path { stroke: #13806e; }
.r-picture text { fill: #1b1e23; font-size: 12px; font-weight: 600; text-anchor: middle; }
.r-report .r-picture figcaption { margin-top: .2rem; color: var(--theme-foreground-muted); font-size: .85em; }
.r-report .r-steps figcaption { color: inherit; font-size: 1em; font-weight: 600; }
.r-figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr)); gap: 0 1.5rem; }
.r-figures > * { min-width: 0; }
.r-figures > :not(.r-whole, :has(.r-whole)) { display: none; }
.r-table { overflow-x: auto; }
.r-report table { width: 100%; margin: .3rem 0; border-collapse: collapse; font-size: .92em; font-variant-numeric: tabular-nums; }
.r-report :is(th, td) { padding: .3rem .5rem; border-bottom: 1px solid var(--gb-line); text-align: left; vertical-align: baseline; }
.r-report th { color: var(--theme-foreground-muted); font-weight: 600; }
.r-report tbody tr:last-child, .r-report tbody tr:last-child td { border-bottom: 0; }
.r-report .r-text { min-width: 4.5rem; }
.r-task .r-text + .r-text { min-width: 10rem; }
.r-report .r-text:has(code) { min-width: 12rem; }
.r-report .r-number { text-align: right; }
.r-report td.r-number { white-space: nowrap; }
.r-report .r-work > h2 { margin-top: 2rem; font-size: 1.45em; }
.r-task { margin: .7rem 0; padding: .6rem .9rem; border: 1px solid var(--gb-line); border-radius: .5rem; }
.r-fault { border-left: 4px solid var(--tone); }
.r-error { --tone: var(--gb-error); } .r-warning { --tone: var(--gb-warning); } .r-info { --tone: var(--gb-info); }
.r-report .r-task h3 { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; margin: 0; color: inherit;
  font-size: 1.05em; font-weight: 700; }
.r-gain { color: var(--gb-accent); font-size: .92em; font-weight: 600; }
.r-report .r-tier { margin-top: 1rem; color: var(--theme-foreground-muted); font-size: .8em; font-weight: 600; letter-spacing: .05em;
  text-transform: uppercase; }
.r-beside { display: flex; flex-wrap: wrap; align-items: start; gap: .3rem 1rem; }
.r-beside > div { flex: 1 1 15rem; min-width: 0; }
@media screen and (max-width: 600px) {
  .r-wide thead { display: none; }
  .r-report .r-wide tr { display: block; padding: .4rem 0; border-bottom: 1px solid var(--gb-line); }
  .r-report .r-wide td { display: block; padding: .1rem 0; border: 0; text-align: left; }
  .r-wide td.r-number:not(:empty)::before { content: attr(data-label) ": "; color: var(--theme-foreground-muted); }
}
`;
