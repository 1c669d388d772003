import type { BlendArcs } from "../../animation/blend-arcs.ts";
import { addClip } from "../../animation/clip.ts";
import { JOINT, type Pose } from "../../animation/pose.ts";
import { airHeightAt, type ClipFeet } from "../moveset/clip-feet.ts";

export interface Layer {
  feet: ClipFeet;
  /** Seconds into the clip, and how many of those pass in a second. */
  time: number;
  rate: number;
  weight: number;
  /** Where posing notes which way round a long fade takes each joint. With null it takes the shorter way. */
  arcs: BlendArcs | null;
}

/** The clips that make up one step's pose, with weights that sum to 1. Past `count` are spare records. */
export class Layers {
  count = 0;
  readonly list: Layer[] = [];
}

export function addLayer(
  layers: Layers,
  feet: ClipFeet,
  time: number,
  rate: number,
  weight: number,
  arcs: BlendArcs | null = null,
): void {
  if (weight <= 0) return;
  if (layers.count === layers.list.length) layers.list.push({ feet, time, rate, weight, arcs });
  const layer = layers.list[layers.count++];
  layer.feet = feet;
  layer.time = time;
  layer.rate = rate;
  layer.weight = weight;
  layer.arcs = arcs;
}

export function copyLayers(out: Layers, { count, list }: Layers): void {
  out.count = 0;
  for (let i = 0; i < count; i++) addLayer(out, list[i].feet, list[i].time, list[i].rate, list[i].weight, list[i].arcs);
}

/**
 * Writes the blend as it would be `ahead` seconds on, were every layer to keep its rate and weight. The clips' own
 * height in the air is taken off the `roots`: the request flies the body, so that no fade can cut an arc short.
 */
export function sampleLayers(
  out: Pose,
  { count, list }: Layers,
  joints: readonly number[],
  roots: readonly number[],
  ahead = 0,
  keepArcs = false,
): void {
  let air = 0;
  for (let i = 0; i < count; i++) {
    const { feet, time, rate, weight, arcs } = list[i];
    if (arcs) arcs.keeping = keepArcs;
    addClip(out, feet.clip, time + rate * ahead, weight, joints, i === 0, i === count - 1, arcs);
    air += weight * airHeightAt(feet, time + rate * ahead);
  }
  for (let i = 0; i < roots.length; i++) out[roots[i] * JOINT + 1] -= air;
}
