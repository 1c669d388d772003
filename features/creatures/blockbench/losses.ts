import type { Bone } from "./bones.ts";
import type { Project } from "./project.ts";
import type { Timeline } from "./timelines.ts";

/** Elements that are read, and those that have nothing to draw. */
const KNOWN_TYPES = new Set(["cube", "mesh", "locator", "null_object", "camera", "bounding_box"]);
const MOST_NAMED = 5;

/** A notice for each text that has any names, which it lists after it. */
export const listings = (named: Record<string, Iterable<string>>): string[] =>
  Object.entries(named).flatMap(([text, names]) => {
    const all = [...new Set(names)].map((name) => `"${name}"`);
    const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "";
    return all.length > 0 ? `${text}: ${all.slice(0, MOST_NAMED).join(", ")}${more}.` : [];
  });

/** Notices of what Blockbench shows and the bake will not. `bones` are those that are kept. */
export function lossesOf(project: Project, bones: readonly Bone[], timelines: readonly Timeline[]): string[] {
  const { elements, animations } = project;
  const targets = new Set(elements.filter((element) => element.ik_target).map(({ uuid }) => uuid));
  const using = (test: (animator: Project["animations"][number]["animators"][string], uuid: string) => unknown) =>
    animations
      .filter(({ animators }) =>
        Object.entries(animators).some(([uuid, each]) => each.keyframes.length > 0 && test(each, uuid)),
      )
      .map(({ name }) => name);
  const scaled = bones.filter(({ uuid }) =>
    timelines.some(({ tracks, times }) => {
      const scale = tracks.get(uuid)?.scale;
      return scale && times.some((time) => scale(time).some((k) => Math.abs(k - 1) > 0.05));
    }),
  );
  const unread = elements.map(({ type }) => type).filter((type) => !KNOWN_TYPES.has(type));
  const eased = using(({ keyframes }) => keyframes.some(({ easing }) => easing && easing !== "linear"));
  const timed = animations.filter(({ anim_time_update }) => anim_time_update.trim());
  return listings({
    "Only cubes, meshes and groups are read, so export it as glTF to keep its elements of these kinds": unread,
    "Scale keys are not played, so these groups keep their size": scaled.map(({ name }) => name),
    "Inverse kinematics is not solved, so bake it to keys in Blockbench for": using((_, uuid) => targets.has(uuid)),
    "A plug-in's easings are played as straight lines in": eased,
    "Rotations are blended as angles, and not as quaternions, in": using((each) => each.quaternion_interpolation),
    "These animations set their own time, and are played by the clock instead": timed.map(({ name }) => name),
  });
}
