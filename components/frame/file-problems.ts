import { computed, untracked } from "@preact/signals-core";
import { counted, shortName } from "../../core/format.ts";
import type { Problem } from "../../loaders/bake/baked-file.ts";
import { formatNames } from "../../loaders/bake/formats.ts";
import { unmatchedSettings } from "../../project/library/unmatched.ts";
import { rigEditor } from "../clips/rig-editor.ts";
import { html, prose } from "../dom.ts";
import { follow, steady } from "../reactive.ts";
import type { Store } from "../state/store.ts";

export interface FileProblems {
  /** For the status bar: what is wrong in a few words, which open the list over the page. */
  summary: HTMLElement;
  /** What stands in for a page that has no character. The list is then part of it. */
  empty: HTMLElement;
}

/** The files that could not be measured, and the messages about the others. */
export function fileProblems(store: Store): FileProblems {
  const panel = html`<div class="card gb-popover gb-file-problems" popover role="dialog" aria-label="About your files">`;
  const [summary, empty] = [html`<span>`, html`<div>`];
  const lacking = computed(() => store.character === undefined);
  const messages = steady(() => {
    const { library, site, project, warnings } = store;
    const unmatched = library && site?.whole ? unmatchedSettings(project, library) : [];
    const all = [...warnings, ...(library?.warnings ?? []), ...unmatched];
    return library && { problems: library.problems, warnings: all, lacking: lacking.value };
  });
  const element = html`<span class="gb-file-summary">${summary}${panel}</span>`;

  follow(element, () => {
    if (!messages.value) return;
    const { problems, warnings, lacking } = messages.value;
    untracked(() => {
      const list = problems.length + warnings.length > 0 ? problemList(store, problems, warnings) : "";
      const apart = list !== "" && !lacking;
      empty.replaceChildren(lacking ? emptyState(store, list) : "");
      summary.replaceChildren(apart ? opener(problems, warnings, panel) : "");
      if (apart) panel.replaceChildren(html`<h2>About your files</h2>`, list);
      else panel.replaceChildren();
      if (!apart && panel.matches(":popover-open")) panel.hidePopover();
    });
  });
  return { summary: element, empty };
}

const isError = ({ severity }: Problem): boolean => severity === "error";

function opener(problems: readonly Problem[], warnings: readonly string[], panel: HTMLElement): HTMLElement {
  const failed = [...new Set(problems.filter(isError).map(({ file }) => file))];
  const others = problems.filter((each) => !isError(each)).length + warnings.length;
  const which = failed.length > 1 ? counted(failed.length, "file") : shortName(failed[0]?.replace(/^.*\//, "") ?? "");
  const parts = [
    failed.length > 0 && `Could not measure ${which}`,
    others > 0 && `${counted(others, "message")}${failed.length > 0 ? "" : " about your files"}`,
  ];
  const button = html<HTMLButtonElement>`<button class="gb-file-button gb-ellipsis" data-severity=${failed.length > 0 ? "error" : "warning"}>${parts.filter(Boolean).join(" · ")}</button>`;
  button.popoverTargetElement = panel;
  return button;
}

function problemList(store: Store, problems: readonly Problem[], warnings: readonly string[]): HTMLElement {
  const item = ({ file, message, bones, severity }: Problem): HTMLElement =>
    html`<li data-severity=${severity}><strong>${file}</strong>: ${prose(message)}${bones ? html`<details><summary>Point out its legs</summary>${rigEditor(store, file, bones)}</details>` : ""}</li>`;
  const [errors, others] = [problems.filter(isError), problems.filter((each) => !isError(each))];
  return html`<ul class=${errors.length > 0 ? "gb-problems gb-errors" : "gb-problems"}>${errors.map(item)}${warnings.map((warning) => html`<li>${prose(warning)}</li>`)}${others.map(item)}</ul>`;
}

function emptyState({ site, library }: Store, problems: HTMLElement | ""): HTMLElement {
  return html`<div class="gb-empty card">
    <h2>${library?.problems.length ? "No character could be read" : "No clips here yet"}</h2>${problems}
    <p>Put your character and its animations in ${site?.live ? html`the folder <strong>${site.folder}</strong>` : "a folder"} as ${formatNames()} files${site?.live ? ", and this page will pick them up" : ""}. Or drop them here.</p>
    <p>From Mixamo, download the character once with skin, then a walk, a run, an idle and a jump. To try a real character first, run <code>gaitbench sample</code> on the folder.</p>
  </div>`;
}
