import { checkLimit } from "../../../loaders/scene/limits.ts";
import { damaged } from "../../../loaders/scene/scene.ts";
import { type Vec3, ZERO } from "../../../math/vector.ts";
import { type Element, type Project, parseGroup } from "./project.ts";

/** A group of the outliner. */
export interface Bone {
  uuid: string;
  name: string;
  /** An earlier bone, or −1. */
  parent: number;
  /** In the model's space, before any rotation. */
  origin: Vec3;
  /** Degrees. */
  rotation: Vec3;
  /** Those that are drawn. */
  elements: Element[];
}

/** Server plug-ins read a creature's collision box from a group or a cube of this name, and do not draw it. */
const HITBOX = /^hit[ _-]?box[ _-]?\d*$/i;

/** The outliner's groups, parents first. Bone 0 holds the elements that are in no group. */
export function bonesOf(project: Project): Bone[] {
  const bones: Bone[] = [{ uuid: "", name: "(ungrouped)", parent: -1, origin: ZERO, rotation: ZERO, elements: [] }];
  // From 5.0 the outliner holds only the nesting, and each group's fields are in a list of their own.
  const groups = new Map(project.groups.map((group) => [group.uuid, group]));
  const elements = new Map(project.elements.map((element) => [element.uuid, element]));
  const unplaced = new Set(project.elements);
  const place = (element: Element, bone: number, exported: boolean): void => {
    const shown = element.export !== false && element.visibility !== false && !HITBOX.test(element.name);
    if (unplaced.delete(element) && exported && shown) bones[Math.max(bone, 0)].elements.push(element);
  };

  const visit = (entry: unknown, parent: number, above: string[], exported: boolean): void => {
    checkLimit("depth", above.length);
    const listed = parseGroup(typeof entry === "string" ? { uuid: entry } : entry);
    const { uuid, children } = listed;
    const group = groups.get(uuid) ?? listed;
    if (uuid && above.includes(uuid))
      throw damaged(`the group "${bones.find((bone) => bone.uuid === uuid)?.name ?? uuid}" is inside itself`);
    const element = uuid ? elements.get(uuid) : undefined;
    let holder = parent;
    if (element) place(element, parent, exported);
    else if (typeof entry !== "string") {
      const [x, y, z] = group.rotation;
      const rotation: Vec3 = [x, y, project.before(3, 2) ? -z : z];
      holder =
        bones.push({ uuid, name: group.name || "group", parent, origin: group.origin, rotation, elements: [] }) - 1;
      checkLimit("nodes", bones.length);
    }
    // Hiding a group hides each of its elements, which can then be shown one by one, so only their own flags count.
    const kept = exported && group.export !== false && !HITBOX.test(group.name);
    for (const child of children) visit(child, holder, [...above, uuid], kept);
  };
  for (const entry of project.outliner) visit(entry, -1, [], true);
  for (const element of [...unplaced]) place(element, -1, true);
  return bones;
}

/** The bones that are `wanted` and their ancestors, numbered afresh. */
export function keepBones<T extends Bone>(bones: readonly T[], wanted: (bone: T, index: number) => boolean): T[] {
  const needed = bones.map(wanted);
  for (let i = bones.length - 1; i >= 0; i--) if (needed[i] && bones[i].parent >= 0) needed[bones[i].parent] = true;
  const kept = bones.filter((_, i) => needed[i]);
  return kept.map((bone) => ({ ...bone, parent: kept.indexOf(bones[bone.parent]) }));
}
