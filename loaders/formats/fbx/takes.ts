import { lerp } from "../../../math/numbers.ts";
import { keyTiming } from "../../scene/keys.ts";
import { type Take, TRS } from "../../scene/scene.ts";
import { type Curve, readCurve } from "./curves.ts";
import { child, type FbxObject, type FbxRecord, propertiesOf, sourcesOf } from "./records.ts";
import { ANIMATED, type FbxTransform } from "./transform.ts";

/** Frames a second by the file's `TimeMode`. */
const TIME_MODES = [30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 30, 24, 30, 96, 72, 59.94];

/** One animated number of one node, on one layer. */
interface Drive {
  channel: number;
  curve: Curve;
  weight: number;
  adds: boolean;
}

export type FbxNodes = ReadonlyMap<FbxObject, { index: number; transform: FbxTransform }>;

/** null for a take in which nothing moves. */
export function readTake(stack: FbxObject, root: FbxRecord, nodes: FbxNodes): Take | null {
  const ticks = ticksPerSecond(root);
  const drives = new Map<FbxObject, Drive[]>();
  sourcesOf(stack, "AnimationLayer").forEach((layer, depth) => {
    const properties = propertiesOf(layer.record);
    if (properties.get("Mute")?.[0]) return;
    const weight = depth === 0 ? 1 : (properties.get("Weight")?.[0] ?? 100) / 100;
    for (const group of sourcesOf(layer, "AnimationCurveNode")) {
      const target = group.targets.find(({ object, property }) => nodes.has(object) && ANIMATED.includes(property));
      if (!target) continue;
      const list = drives.get(target.object) ?? [];
      drives.set(target.object, list);
      for (const [axis, name] of ["d|X", "d|Y", "d|Z"].entries()) {
        const source = group.sources.find(({ property }) => property === name);
        const curve = (source && readCurve(source.object.record, ticks)) ?? still(propertiesOf(group.record).get(name));
        const channel = 3 * ANIMATED.indexOf(target.property) + axis;
        // A layer adds to the keys below it. With none below, as under an empty base layer, its keys are the pose.
        const adds = !properties.get("BlendMode")?.[0] && list.some((drive) => drive.channel === channel);
        if (curve) list.push({ channel, curve, weight, adds });
      }
    }
  });

  const curves = [...drives.values()].flat().map(({ curve }) => curve);
  const timing = keyTiming(curves, TIME_MODES[propertiesOf(child(root, "GlobalSettings")).get("TimeMode")?.[0] ?? 0]);
  if (!timing) return null;
  // Curves often run on past the take, whose own span is what the animator exported.
  const [from, to] = spanOf(stack, root).map((time) => time / ticks);
  const [start, end] = [Math.max(from, timing.start), Math.min(to, timing.end)];

  const driven = [...nodes].flatMap(([model, { index, transform }]) => {
    const list = drives.get(model);
    return list ? [{ at: index * TRS, transform, list }] : [];
  });
  const channels = new Float64Array(3 * ANIMATED.length);
  const apply = (time: number, locals: Float64Array): void => {
    for (const { at, transform, list } of driven) {
      for (let i = 0; i < channels.length; i++) channels[i] = transform.defaults[i];
      for (const { channel, curve, weight, adds } of list) {
        const below = channels[channel];
        const value = curve.at(time);
        channels[channel] = lerp(below, !adds ? value : channel < 6 ? below + value : below * value, weight);
      }
      transform.write(channels, locals, at);
    }
  };
  return { name: stack.name, ...timing, ...(end > start && { start, end }), apply };
}

function ticksPerSecond(root: FbxRecord): number {
  const definition = child(child(child(root, "FBXHeaderExtension"), "OtherFlags"), "TCDefinition")?.values[0];
  return definition === undefined || definition === 127 ? 46_186_158_000 : 141_120_000;
}

function spanOf(stack: FbxObject, root: FbxRecord): number[] {
  const properties = propertiesOf(stack.record);
  const stop = properties.get("LocalStop")?.[0];
  if (stop !== undefined) return [properties.get("LocalStart")?.[0] ?? 0, stop];
  const take = child(root, "Takes")?.children.find(({ name, values }) => name === "Take" && values[0] === stack.name);
  return child(take, "LocalTime")?.values.map(Number) ?? [0, 0];
}

function still(values: number[] | undefined): Curve | null {
  return values?.length ? { times: [0], moves: false, at: () => values[0] } : null;
}
