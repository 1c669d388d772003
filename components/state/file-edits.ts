// The edits that take a bake: adding files in the browser, and correcting how a file is read.

import { counted, listed } from "../../core/format.ts";
import type { RigOverride } from "../../loaders/scene/bake-options.ts";
import { edited } from "../../project/file/edit.ts";
import type { Project } from "../../project/file/schema.ts";
import { admit, type Host, type Placement } from "../../project/library/arrival.ts";
import { openBake } from "../../project/library/stored.ts";
import { filesOf } from "../../project/site.ts";
import type { Added } from "../document/draft.ts";
import type { Store } from "./store.ts";

/** Adds files to those added before, as one step, and shows the character that they belong to. */
export function addFiles(store: Store, files: Map<string, Blob>, ask: Host["ask"]): Promise<void> {
  const { editor, loader, status } = store;
  return status.attempt("Reading the files…", async () => {
    const ids = await loader.addedFiles.take(files, editor.added.value);
    const addedAt = (place: Placement): Added => ({
      ...editor.added.value,
      ...Object.fromEntries(Object.entries(ids).map(([path, id]) => [place(path), id])),
    });
    const folder = store.site?.folder ?? "";
    const baked = await loader.bake({ project: store.project, added: addedAt((path) => path) }, status.progress);
    const arrived = openBake(baked, loader.blobStore.read).files.filter(({ file }) => files.has(file));
    const admission = await admit(
      { paths: [...files.keys()], files: arrived },
      {
        project: store.project,
        library: await loader.preview(store.document, folder, status.progress),
        paths: [...filesOf(await loader.bake(store.document, status.progress)), ...store.added],
        ask(question) {
          status.say(null);
          return ask(question);
        },
        preview: (project, place) => loader.preview({ project, added: addedAt(place) }, folder, status.progress),
      },
    );
    if (!admission) return "Nothing was added.";
    const { place, edits } = admission;
    const kept = await loader.addedFiles.keepFiles(ids);
    editor.edit(
      edits.map(({ path, value }) => [path, value]),
      addedAt(place),
    );
    await store.settled();
    const placed = new Set([...files.keys()].map(place));
    const takers = (store.library?.characters ?? []).filter(({ group }) =>
      [...group.files, ...group.shared].some(({ file }) => placed.has(file)),
    );
    const owner = takers.find(({ name }) => name === store.character?.name) ?? takers.at(0);
    if (owner) store.choose({ character: owner.name, clip: owner.assets.find(({ file }) => placed.has(file))?.id });
    await store.settled();
    await loader.keepBakes(store.document);
    const [first] = placed;
    const whose = takers.length > 0 ? `, for ${listed(takers.map(({ name }) => name))}` : "";
    const moved = files.has(first) ? "" : ` They are under ${first.split("/")[0]}/.`;
    const lost = kept ? "" : " This browser could not keep them for the other pages.";
    return `Read ${counted(arrived.length, "dropped file")} in this browser${whose}.${moved} Nothing was uploaded.${lost}`;
  });
}

/** Takes them out with their settings, as one step. */
export function removeAddedFiles({ editor }: Store): void {
  editor.edit([], {});
}

/** Bakes the file with the correction first, and refuses one that would leave a readable file unreadable. */
export function correctRig(store: Store, file: string, override: RigOverride | undefined): Promise<void> {
  const { document, loader, status } = store;
  const path = ["files", file, "rig"];
  const errorUnder = async (project: Project): Promise<string | undefined> => {
    const { problems } = await loader.bake({ ...document, project }, status.progress);
    return problems.find((each) => each.file === file && each.severity === "error")?.message;
  };
  return status.attempt(`Reading ${file} again…`, async () => {
    const error = await errorUnder(edited(document.project, [{ path, value: override }]));
    if (error && !(await errorUnder(document.project)))
      throw new Error(`Nothing was changed, since ${file} cannot be read that way. ${error}`);
    store.edit(path, override);
    await store.settled();
    await loader.keepBakes(store.document);
    return null;
  });
}
