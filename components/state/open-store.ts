import { batch, effect } from "@preact/signals-core";
import { counted } from "../../core/format.ts";
import { parseProject } from "../../project/file/parse.ts";
import type { Site } from "../../project/site.ts";
import { type Draft, draftOf, unsaved } from "../document/draft.ts";
import { KeptDrafts, readKept, writeKept } from "../document/kept-draft.ts";
import { keep, recall } from "../loading/kept.ts";
import type { Attachment } from "../loading/site-bakes.ts";
import type { Choices } from "./choices.ts";
import type { Store } from "./store.ts";

/** One load follows another, so that an older one never lands last. */
let loading = Promise.resolve();

/** Gives a page's store the data loaders' output, and again whenever `open` has run them anew. */
export function load(store: Store, bake: Attachment, project: Attachment): Promise<void> {
  const { status, loader } = store;
  const work = async (): Promise<void> => {
    const [take, site] = await Promise.all([loader.siteBakes.open(bake), project.json() as Promise<Site>]);
    if (!store.site) return status.attempt(null, () => begin(store, site, take));
    batch(() => {
      take();
      store.receive(site);
    });
  };
  loading = loading.then(work).catch(status.fail);
  return loading;
}

/** Takes up where this tab, or else one that was closed, left off. */
async function begin(store: Store, site: Site, take: () => void): Promise<string | null> {
  const { editor, loader } = store;
  const drafts = new KeptDrafts(site.id);
  const own = drafts.own();
  const left = own ? undefined : await drafts.adopt();
  const kept = [own, ...drafts.all().map(({ draft }) => draft)].flatMap((draft) => draft ?? []);
  // A report opens on the values that it was published with.
  const draft = own ?? (site.live ? left : undefined) ?? draftOf(parseProject(site.text).project, kept[0]?.added);
  take();
  await loader.recall(site.id, new Set(kept.flatMap(filesOf)));
  const choices = readKept<Choices>(`${site.id}:choices`) ?? {};
  const flags = JSON.stringify([site.character, site.set]);
  const fresh = choices.flags !== flags;
  batch(() => {
    store.choose({ ...choices, flags, character: (fresh ? site.character : undefined) ?? choices.character });
    editor.draft.value = draft;
    store.receive(site);
  });
  drafts.keep(editor.draft);
  effect(() => writeKept(`${site.id}:choices`, store.choices));
  if (site.formerId) await adoptDropped(store, site.formerId);
  await store.settled();
  const restored = draft === left ? unsaved(editor.draft.peek()).length : 0;
  if (fresh) {
    store.tune({ ...store.settings, ...site.set.tuning });
    store.setInSections(site.set.sections);
  }
  return restored > 0 ? `Brought back ${counted(restored, "unsaved change")} from a tab that was closed.` : null;
}

/** The first release kept all of a project's dropped files in one entry, and outside any draft. */
async function adoptDropped({ editor, loader }: Store, key: string): Promise<void> {
  const dropped = await recall<{ files: Map<string, Blob> }>(key);
  if (!dropped) return;
  const ids = await loader.addedFiles.take(dropped.files, editor.added.value);
  editor.edit([], { ...ids, ...editor.added.value });
  if (await loader.addedFiles.keepFiles(ids)) await keep(key, undefined);
}

/** The ids of the added files that a draft holds, or that Undo or Redo would bring back. */
function filesOf({ added, past, future }: Draft): string[] {
  const steps = [...past, ...future].flatMap((step) => (step.added ? [step.added.was, step.added.value] : []));
  return [added, ...steps].flatMap(Object.values);
}
