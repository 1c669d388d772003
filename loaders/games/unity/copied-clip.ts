// A model's clips are read-only in Unity, so people duplicate one to edit it. The `.anim` file does not say where it
// came from, and a Humanoid's holds muscle curves that only Unity can play.

import { stemOf } from "../../scene/file-types.ts";
import { numberOf, type Source } from "../source.ts";
import type { ModelClip } from "./model.ts";
import type { Templates } from "./templates.ts";

const folderOf = (file: string): string => file.replace(/[^/]*$/, "");
/** Without a model's name before an @, the count that Duplicate adds, case or punctuation. */
const plain = (name: string): string => name.replace(/^.*@| \(?\d+\)?$|[^\p{L}\d]/gu, "").toLowerCase();

/** The one clip of a model that has its name and length, under its own settings. Those beside it come first. */
export async function originalOf(templates: Templates, { file: anim, text }: Source): Promise<ModelClip | undefined> {
  const settings = text.slice(text.indexOf("m_AnimationClipSettings:"));
  const setting = (key: string): number | undefined => {
    const written = new RegExp(` m_${key}: +(\\S+)`, "i").exec(settings)?.[1];
    return numberOf(written ?? "");
  };
  const seconds = (setting("stopTime") ?? 0) - (setting("startTime") ?? 0);
  const [name, wanted] = [stemOf(anim), plain(stemOf(anim))];
  if (!(seconds > 0)) return undefined;

  const files = templates.assets.filesOf("model");
  const named = (file: string): boolean => plain(stemOf(file)) === wanted;
  for (const candidates of [files.filter((file) => folderOf(file) === folderOf(anim)), files.filter(named)]) {
    const found: ModelClip[] = [];
    for (const file of candidates) {
      const model = await templates.model(file);
      if (!named(file) && !model.clipNames.some((one) => plain(one) === wanted)) continue;
      for (const part of await model.partsLasting(seconds))
        if (named(file) || plain(part.name) === wanted) found.push(model.played({ ...part, name }, setting));
    }
    if (found.length > 1) return undefined;
    if (found.length === 0) continue;
    const said = `It is a clip in Unity's own format. The clip of the same name and length in ${found[0].clip.file} is played in its place, without any edits to its curves.`;
    return { ...found[0], message: { kind: "unsupported", file: anim, text: said } };
  }
  return undefined;
}
