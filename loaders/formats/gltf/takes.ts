import type { GLTF } from "@gltf-transform/core";
import { Quaternion } from "three";
import { clamp } from "../../../math/numbers.ts";
import { hermite, inOrder, type KeyedTrack, keyBefore, keyTiming, varies } from "../../scene/keys.ts";
import { damaged, type SceneNode, type Take, TRS } from "../../scene/scene.ts";
import { flipsOf } from "./flips.ts";
import type { Floats } from "./read-document.ts";

const OFFSETS = new Map(Object.entries({ translation: 0, rotation: 3, scale: 7 }));

/** Key times, which most of a take's tracks share, and where the time being sampled falls among them. */
interface Clock {
  times: Float32Array;
  ordered: boolean;
  key: number;
  next: number;
  /** Seconds from `key` to `next`, and the fraction of them that has passed. */
  span: number;
  fraction: number;
}

interface Track extends KeyedTrack {
  clock: Clock;
  /** Where it writes in a local pose. */
  at: number;
  size: number;
  values: Float32Array;
  steps: boolean;
  cubic: boolean;
}

/** null for an animation in which no node moves. `placeOf` gives where each of the file's nodes is among `nodes`. */
export function readTake(
  animation: GLTF.IAnimation,
  floats: Floats,
  nodes: readonly SceneNode[],
  placeOf: ReadonlyMap<number | undefined, number>,
): Take | null {
  const name = String(animation.name ?? "");
  const clocks = new Map<number, Clock>();
  const tracks: Track[] = [];
  for (const channel of animation.channels ?? []) {
    const node = placeOf.get(channel.target.node);
    const offset = OFFSETS.get(channel.target.path);
    const sampler = animation.samplers?.[channel.sampler];
    if (node === undefined || offset === undefined || !sampler) continue;
    const clock = clocks.get(sampler.input) ?? clockOf(floats(sampler.input));
    const values = floats(sampler.output);
    if (!clock || !values) continue;
    clocks.set(sampler.input, clock);
    const size = offset === 3 ? 4 : 3;
    const cubic = sampler.interpolation === "CUBICSPLINE";
    const stride = cubic ? 3 * size : size;
    if (values.length !== clock.times.length * stride || !clock.ordered)
      throw damaged(`the keys of "${nodes[node].name}" in "${name}" do not match their times`);
    const moves = varies(values, stride, 1e-6);
    const steps = sampler.interpolation === "STEP";
    tracks.push({ clock, times: clock.times, at: node * TRS + offset, size, values, steps, cubic, moves });
  }
  const timing = keyTiming(tracks);
  if (!timing) return null;
  const flips = tracks
    .filter(({ size, moves, steps }) => size === 4 && moves && !steps)
    .flatMap((track) => flipsOf(track, nodes[Math.floor(track.at / TRS)].name, timing.start) ?? []);
  return { name, ...timing, flips, apply: samplerOf(tracks, [...clocks.values()]) };
}

function samplerOf(tracks: readonly Track[], clocks: readonly Clock[]): Take["apply"] {
  // Exporters key every channel of every bone, and most of those never change.
  const changing: Track[] = [];
  const [places, constants]: number[][] = [[], []];
  for (const track of tracks) {
    const { at, size, values } = track;
    if (track.moves || track.cubic || varies(values, size, 0)) changing.push(track);
    else {
      for (let i = 0; i < size; i++) {
        places.push(at + i);
        constants.push(values[i]);
      }
    }
  }
  return (time, locals) => {
    for (let i = 0; i < places.length; i++) locals[places[i]] = constants[i];
    for (let i = 0; i < clocks.length; i++) seek(clocks[i], time);
    for (let i = 0; i < changing.length; i++) sample(changing[i], locals);
  };
}

const clockOf = (times: Float32Array | null): Clock | null =>
  times?.length ? { times, ordered: inOrder(times), key: 0, next: 0, span: 0, fraction: 0 } : null;

function seek(clock: Clock, time: number): void {
  const { times } = clock;
  clock.key = keyBefore(times, time, clock.key);
  clock.next = Math.min(clock.key + 1, times.length - 1);
  clock.span = times[clock.next] - times[clock.key];
  clock.fraction = clock.span > 0 ? clamp((time - times[clock.key]) / clock.span, 0, 1) : 0;
}

function sample({ clock, at, size, values, steps, cubic }: Track, out: Float64Array): void {
  const { key, next, span } = clock;
  const t = steps ? 0 : clock.fraction;
  if (cubic) {
    // Each key holds its in-tangent, value and out-tangent.
    for (let i = 0, a = (3 * key + 1) * size, b = (3 * next + 1) * size; i < size; i++, a++, b++) {
      out[at + i] = hermite(values[a], values[a + size] * span, values[b], values[b - size] * span, t);
    }
  } else if (size === 4 && t > 1e-4) {
    const keys = values as unknown as number[];
    Quaternion.slerpFlat(out as unknown as number[], at, keys, key * 4, keys, next * 4, t);
  } else {
    const fraction = size === 4 ? 0 : t;
    for (let i = 0; i < size; i++)
      out[at + i] = values[key * size + i] * (1 - fraction) + values[next * size + i] * fraction;
  }
}
