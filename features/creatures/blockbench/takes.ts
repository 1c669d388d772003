import { varies } from "../../../loaders/scene/keys.ts";
import { type Take, TRS } from "../../../loaders/scene/scene.ts";
import { add, conjugate, IDENTITY, multiply, type Quat } from "../../../math/vector.ts";
import { type BoxPart, rotationFrom } from "../boxes/box-model.ts";
import type { Bone } from "./bones.ts";
import type { Timeline } from "./timelines.ts";

/** The takes in which some bone moves, for `boxScene`. `parts` are those made from `bones`. */
export function takesOf(timelines: readonly Timeline[], bones: readonly Bone[], parts: readonly BoxPart[]): Take[] {
  // "Once" is the default, so it says something only where the artist has set others to loop.
  const stated = timelines.some(({ mode }) => mode === "loop");
  return timelines.flatMap(({ name, mode, length, fps, times, tracks: byUuid }): Take[] => {
    const tracks = bones.map(({ uuid }) => byUuid.get(uuid));
    const channels = tracks.flatMap((track) => [track?.position ?? [], track?.rotation ?? []].flat());
    // Every channel is played through, which also brings to light any Molang that cannot be evaluated.
    if (channels.filter((channel) => varies(times.flatMap(channel), 3, 1e-4)).length === 0) return [];
    const apply = (time: number, locals: Float64Array): void => {
      // A loop is back at its start when its time is up, whatever its last keys say. Positions go on, as they may travel.
      const turnTime = mode === "loop" && time > length - 1e-6 ? 0 : time;
      const world: Quat[] = [];
      tracks.forEach((track, i) => {
        const { pivot, parent, rotation: rest } = parts[i];
        const outer = world[parent] ?? IDENTITY;
        // Keys add to the rest pose angle by angle, which is not the same as one turn after the other.
        const keyed = track?.rotation ? rotationFrom(add(bones[i].rotation, track.rotation(turnTime))) : rest;
        const rotation = track?.global ? multiply(conjugate(outer), keyed) : keyed;
        world.push(multiply(outer, rotation));
        locals.set([...(track?.position ? add(pivot, track.position(time)) : pivot), ...rotation], (i + 1) * TRS);
      });
    };
    return [{ name, start: 0, end: length, fps, loop: stated || mode === "hold" ? mode === "loop" : undefined, apply }];
  });
}
