// Puts real motion on a known trajectory, and takes that out again. It shares no geometry with the code under test.

import { Quaternion, Vector3 } from "three";
import { finishClip, rawOf } from "../../analysis/prepare/finish-clip.ts";
import { worldOf } from "../../animation/pose.ts";
import { findingsOf } from "../../findings/character-findings.ts";
import { buildLibrary } from "../../project/library/library.ts";
import { clipRow } from "../../tables/clips.ts";

const Y = new Vector3(0, 1, 0);
export const RADIANS = Math.PI / 180;

export const yawed = (radians) => new Quaternion().setFromAxisAngle(Y, radians);

/** A clip's frames with its root motion in them, each turned about the origin and then shifted by `move(frame)`. */
export function moved(raw, { skeleton: { parents } }, move) {
  const poses = raw.poses.slice();
  for (let frame = 0; frame < raw.frames; frame++) {
    const { turn = new Quaternion(), shift = new Vector3() } = move(frame);
    for (const joint of [...parents.keys()].filter((each) => parents[each] < 0)) {
      const at = 7 * (frame * parents.length + joint);
      new Vector3().fromArray(poses, at).applyQuaternion(turn).add(shift).toArray(poses, at);
      new Quaternion()
        .fromArray(poses, at + 3)
        .premultiply(turn)
        .toArray(poses, at + 3);
    }
  }
  return { ...raw, poses };
}

/** An asset's frames from one second to another, as its file has them. */
export function framesOf(asset, from = 0, to = Infinity) {
  const raw = rawOf({ ...asset.clip(), seam: "open" }, asset.rig);
  const size = raw.poses.length / raw.frames;
  const [first, last] = [from, to].map((time) => Math.min(raw.frames - 1, Math.round(time * raw.fps)));
  return { ...raw, frames: last - first + 1, poses: raw.poses.slice(first * size, (last + 1) * size) };
}

/** Per frame, where the hips are and the radians that the line between the hip joints has turned. */
function pelvisOf({ poses, frames }, { skeleton: { parents }, hips, legs }) {
  const size = 7 * parents.length;
  let [yaw, before] = [0, null];
  return Array.from({ length: frames }, (_, frame) => {
    const world = worldOf(poses.subarray(frame * size, (frame + 1) * size), parents);
    const [at, left, right] = [hips, legs[0].upper, legs[1].upper].map((joint) =>
      new Vector3().fromArray(world, 7 * joint),
    );
    const axis = left.sub(right).setY(0);
    if (before) yaw += Math.atan2(before.clone().cross(axis).y, before.dot(axis));
    before = axis;
    return { at, yaw };
  });
}

/** The character that some frames make on an asset's rig, as if each were a take of its file. */
export function characterOf(asset, takes) {
  const clips = Object.entries(takes).map(([name, raw]) => finishClip({ ...raw, name }, asset.rig));
  const { guesses, bones } = asset.source;
  const file = { file: "twins.glb", rig: asset.rig, guesses, bones, clips, mesh: null, generated: false };
  return buildLibrary({ files: [file], problems: [] }, { version: 1 }, "twins").characters[0];
}

/**
 * A straight, level cycle turned to a `heading`, bent by a `turn` in each lap and tilted to a `slope`, all in degrees.
 * Gives it with root motion, in place, and in place but for its turn and its climb, with its horizontal m/s.
 */
export function twinsOf(raw, rig, { heading = 0, turn = 0, slope = 0 }) {
  const pelvis = pelvisOf(raw, rig);
  const last = raw.frames - 1;
  const lap = pelvis[last].at.clone().sub(pelvis[0].at).setY(0);
  const tilt = new Quaternion().setFromAxisAngle(lap.clone().cross(Y).normalize(), slope * RADIANS);
  const level = moved(raw, rig, (frame) => ({ shift: lap.clone().multiplyScalar(-frame / last) }));
  const inPlace = moved(level, rig, () => ({ turn: yawed(heading * RADIANS).multiply(tilt) }));
  const step = lap.clone().applyQuaternion(tilt).divideScalar(last);
  const yawAt = (frame) => (turn * RADIANS * frame) / last;
  const path = [new Vector3()];
  for (let frame = 0; frame < last; frame++)
    path.push(
      step
        .clone()
        .applyAxisAngle(Y, heading * RADIANS + yawAt(frame + 0.5))
        .add(path[frame]),
    );
  const on = (shift) => moved(inPlace, rig, (frame) => ({ turn: yawed(yawAt(frame)), shift: shift(path[frame]) }));
  return {
    speed: Math.hypot(step.x, step.z) * raw.fps,
    takes: { travelling: on((at) => at), still: inPlace, rising: on(({ y }) => new Vector3(0, y, 0)) },
  };
}

/**
 * A one-shot with root motion, with its travel taken out, and with its turn taken out too. `distance` is the length of
 * its hips' path in chords of about a quarter of a second, or less in a quick clip, and `turn` is its pelvis's in degrees.
 */
export function strippedOf(raw, rig) {
  const pelvis = pelvisOf(raw, rig);
  const last = raw.frames - 1;
  const flat = (frame) => pelvis[Math.round(frame)].at.clone().setY(0);
  const seconds = last / raw.fps;
  const chords = Math.round(seconds / (seconds < 1.2 ? 0.1 : 0.25));
  let distance = 0;
  for (let i = 0; i < chords; i++) distance += flat((i * last) / chords).distanceTo(flat(((i + 1) * last) / chords));
  const around = (frame) => {
    const reach = Math.min(frame, last - frame, Math.round(0.12 * raw.fps));
    return pelvis.slice(frame - reach, frame + reach + 1);
  };
  const meanOf = (frame, value) => around(frame).reduce((total, each) => total + value(each), 0) / around(frame).length;
  const still = moved(raw, rig, (frame) => ({
    shift: new Vector3(-meanOf(frame, ({ at }) => at.x), 0, -meanOf(frame, ({ at }) => at.z)),
  }));
  const unturned = moved(still, rig, (frame) => ({ turn: yawed(-meanOf(frame, ({ yaw }) => yaw)) }));
  return { distance, turn: pelvis[last].yaw / RADIANS, takes: { travelling: raw, still, unturned } };
}

/** Each take's row of the clips table, and the findings on it, by its name. */
export function rowsOf(character) {
  const findings = findingsOf({ character, settings: {} }, { version: 1 });
  return Object.fromEntries(
    character.assets.map((asset) => [
      asset.name,
      { ...clipRow(character, asset, {}), findings: findings.filter(({ clip }) => clip === asset.name) },
    ]),
  );
}
