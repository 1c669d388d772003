import { DEFAULTS, GAME } from "../../exporters/before-after/against.ts";
import { shellWord } from "../../exporters/before-after/fix-command.ts";
import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Comparing } from "../../project/site.ts";
import { menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { chooseSubject } from "../game/chosen-subject.ts";
import { follow } from "../reactive.ts";
import type { ReportStudy } from "./report-study.ts";

const RIVALS: Record<string, string> = { [GAME]: "the game as it stands", [DEFAULTS]: "the default values" };
const KEEPS = [
  ["speeds", "the game's speeds"],
  ["clips", "the clips' rates"],
] as const;

/** The character's name, what it is compared with, and the ways to pass the report on. */
export function reportHead(study: ReportStudy): HTMLElement {
  const { store } = study;
  const [title, menus] = [html`<h1 class="gb-ellipsis">`, html`<span class="gb-row gb-wrap">`];
  const links = html`<span class="gb-row gb-report-links">
    <a href="./findings.html" rel="external" title="Every character on the saved values, as one file that opens from disk">One file to print or send</a>
    <a href="./findings.md" rel="external" download title="The same without pictures, for a pull request's comment">Markdown</a>
  </span>`;
  const element = html`<div class="gb-row gb-wrap gb-report-head">${title}${menus}${links}</div>`;
  follow(element, () => {
    const [subjects, against, compared] = [study.subjects.value, study.against.value, study.compared.value];
    const name = compared?.comparison.name ?? "";
    const rivals = study.rivals.value.map(
      (each) => [each, Object.hasOwn(RIVALS, each) ? RIVALS[each] : `the preset "${each}"`] as const,
    );
    const choose = (chosen: string): void =>
      chooseSubject(store, subjects.find((each) => each.name === chosen) ?? subjects[0]);
    const inGame = against === GAME && subjects.length > 0;
    const keep = compared?.keep;
    title.replaceChildren(name);
    menus.replaceChildren(
      inGame && subjects.length > 1 ? menu("Game object", named(subjects.map((each) => each.name)), name, choose) : "",
      html`<label>Compared with ${menu("Compared with", rivals, against, (each) => store.choose({ against: each }))}</label>`,
      keep
        ? html`<label>keeping ${menu("What is kept", KEEPS, keep, (each) => store.choose({ keep: each as Keep }))}</label>`
        : "",
    );
    document.body.classList.toggle("gb-game-report", inGame);
  });
  return element;
}

/** Under `open`: the command that publishes what is shown. */
export function publishHint({ store, compared }: ReportStudy): HTMLElement {
  const element = html`<p class="r-hint">`;
  follow(element, () => {
    const comparing = compared.value?.comparing;
    const save = store.editor.unsaved.value.length > 0 ? "save your changes, and " : "";
    element.replaceChildren(
      store.site?.live && comparing
        ? html.fragment`To publish this as a site, ${save}run this in the project's folder: <code>${commandFor(comparing, store.library?.game !== undefined)}</code>`
        : "",
    );
  });
  return element;
}

function commandFor({ against, keep, tried }: Comparing, isGame: boolean): string {
  const rival = against === DEFAULTS ? isGame && against : against && shellWord(against);
  return [
    "gaitbench report . --out ../report",
    rival && `--against ${rival}`,
    keep && `--keep ${keep}`,
    tried && "--tried",
  ]
    .filter(Boolean)
    .join(" ");
}
