import { messageOf } from "../../core/errors.ts";
import { EXPORTS, type ExportName } from "../../exporters/formats.ts";
import type { GltfOptions } from "../../exporters/gltf/export-gltf.ts";
import { type Content, contentOf, fileStem } from "../../exporters/output/files.ts";
import { settingsOf } from "../../project/library/library.ts";
import { subjectFor } from "../../project/library/subject.ts";
import { hasModel } from "../../project/site.ts";
import { menu } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import { follow } from "../reactive.ts";
import { loadedGame } from "../state/loaded-game.ts";
import type { Store } from "../state/store.ts";

const MOTIONS = Object.entries({ keep: "As each clip has it", "in-place": "In place", root: "Root motion" });

const SWITCHES = {
  closeLoops: ["Close loops", "Make each loop's end meet its start."],
  alignPhase: ["Align phase", "Start every gait as the left foot passes the right."],
  clean: ["Clean slide", "Take the slide out of the clips themselves."],
  directions: [
    "Add eight directions",
    "Add walks and runs for strafing, generated for the directions that have no clip.",
  ],
  course: [
    "Add a run of the course",
    "Record the character on the chosen test course, with your current values, as one more clip.",
  ],
};

/** A button for each export, made in this browser from the present values. Several files come as one zip. */
export function exportMenu(store: Store): HTMLElement {
  const motion = menu("Motion", MOTIONS, "keep");
  const switches = Object.entries(SWITCHES).map(
    ([name, [label, help]]) => html`<label title=${help}><input type="checkbox" name=${name}> ${label}</label>`,
  );
  const on = (name: keyof typeof SWITCHES): true | undefined =>
    panel.querySelector(`[name=${name}]:checked`) ? true : undefined;
  const start = async (name: ExportName): Promise<void> => {
    panel.hidePopover();
    const warnings: string[] = [];
    const gltf: GltfOptions = {
      motion: motion.value === "keep" ? undefined : (motion.value as GltfOptions["motion"]),
      closeLoops: on("closeLoops"),
      alignPhase: on("alignPhase"),
      clean: on("clean"),
      directions: on("directions"),
      course: on("course") && store.course,
      warn: (message) => warnings.push(message),
    };
    store.status.say({ kind: "busy", text: `Exporting for ${EXPORTS[name].label}…` });
    await run(store, name, gltf).then(
      (file) => store.status.say({ kind: "done", text: [`Downloaded ${file}.`, ...warnings].join(" ") }),
      (error) => store.status.say({ kind: "error", text: messageOf(error) }),
    );
  };
  const buttons = Object.entries(EXPORTS).map(
    ([name, { label, help }]) =>
      html.fragment`<button onclick=${() => start(name as ExportName)}>${label}</button><span class="gb-hint">${help}</span>`,
  );
  const panel = html`<div class="card gb-popover gb-export" popover><div class="gb-formats">${buttons}</div>
    <fieldset><legend>In the GLB</legend><label>Motion ${motion}</label>${switches}</fieldset></div>`;
  const opener = Object.assign(html`<button>Export…</button>` as HTMLButtonElement, { popoverTargetElement: panel });
  const element = html`<span>${opener}${panel}</span>`;
  follow(element, () => (opener.disabled = !store.character));
  return element;
}

/** Gives the name of the file that was downloaded. */
async function run(store: Store, name: ExportName, gltf: GltfOptions): Promise<string> {
  const { character, settings, project, library, loader } = store;
  if (!character || !library) throw new Error("There is no character to export.");
  const subject = { character, settings };
  const others = name === "parquet" ? library.characters.filter((each) => each.name !== character.name) : [];
  const subjects = [subject, ...others.map((each) => subjectFor(each, settingsOf(project, each.name)))];
  await loader.blobStore.load(subjects.flatMap((each) => each.character.assets.map(({ blob }) => blob)));
  // A frame for the status to show in, since the work holds the page.
  await new Promise((resolve) => setTimeout(resolve, 30));
  const dressed = {
    mesh: hasModel(character.body),
    appearance: store.appearance,
    packArt: project.textures?.publishPacks,
  };
  const game = await loadedGame(store, subject.character);
  const files = await EXPORTS[name].write({ subject, subjects, project, game, gltf: { ...gltf, ...dressed } });
  const entries = Object.entries(files).map(([path, file]): [string, Content] => [path, contentOf(file)]);
  const [file, content] =
    entries.length === 1 ? entries[0] : [`${fileStem(character.name)}-${name}.zip`, await zipped(entries)];
  download(file, content, "application/octet-stream");
  return file;
}

async function zipped(files: [path: string, content: Content][]): Promise<Uint8Array> {
  const { strToU8, zipSync } = await import("fflate");
  const entries = files.map(([path, each]) => [path, typeof each === "string" ? strToU8(each) : each]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}
