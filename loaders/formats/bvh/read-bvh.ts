// three.js's BVHLoader adds OFFSET to absolute positions and gives every end joint one name, so BVH is read here.

import { decodeText } from "../../../core/decode-text.ts";
import { clamp } from "../../../math/numbers.ts";
import { DEGREES, IDENTITY } from "../../../math/vector.ts";
import { clearRotation, rotateAbout } from "../../scene/euler.ts";
import { checkLimit } from "../../scene/limits.ts";
import { cutShort, damaged, type Scene, type SceneNode, type Take, TRS } from "../../scene/scene.ts";
import { type BvhMotion, lineAt, readMotion, toNumber } from "./motion.ts";

interface Channel {
  node: number;
  axis: number;
  /** Whether it is a rotation or a position. Scales, which exporters fill with ones or with hundreds, are passed over. */
  turns: boolean;
  /** Its place among a frame's values. */
  column: number;
}

export async function readBvh(bytes: Uint8Array): Promise<Scene> {
  const text = decodeText(bytes);
  const heading = /^[ \t]*MOTION\b/im.exec(text);
  if (!heading) throw cutShort("it has no MOTION section");
  const { nodes, channels, width } = readHierarchy(text.slice(0, heading.index));
  const motion = readMotion(text, heading.index, width);
  const takes = motion.frames > 1 ? [takeOf(nodes, channels, motion)] : [];
  return { nodes, takes, metresPerUnit: null, up: null, model: null, notices: [] };
}

function readHierarchy(text: string): { nodes: SceneNode[]; channels: Channel[]; width: number } {
  const nodes: SceneNode[] = [];
  const channels: Channel[] = [];
  const open: number[] = [];
  // In Shift JIS and GBK, the second byte of a letter can be a brace. Its first decodes as U+FFFD.
  const words = [...text.matchAll(/(?:\uFFFD[{}]|[^\s{}])+|[{}]/g)];
  let [next, width] = [0, 0];
  const fail = (cause: string): never => {
    throw damaged(`line ${lineAt(text, words[Math.min(next, words.length) - 1]?.index ?? 0)} ${cause}`);
  };
  const word = (): string => words[next++]?.[0] ?? fail("ends in the middle of a joint");
  const number = (): number => {
    const value = toNumber(word());
    return Number.isFinite(value) ? value : fail(`has "${words[next - 1][0].slice(0, 20)}" where a number belongs`);
  };
  while (next < words.length) {
    const keyword = word().toUpperCase();
    const node = open.at(-1) ?? -1;
    if (keyword === "ROOT" || keyword === "JOINT" || keyword === "END") {
      const parts: string[] = [];
      for (let part = word(); part !== "{"; part = word()) parts.push(part);
      const name = keyword === "END" ? `${nodes[node]?.name}_end` : parts.join(" ");
      open.push(nodes.push({ name, parent: node, local: [0, 0, 0, ...IDENTITY, 1, 1, 1] }) - 1);
      checkLimit("nodes", nodes.length);
      checkLimit("depth", open.length);
    } else if (node < 0) {
      if (keyword === "}") fail("closes a joint that is not open");
    } else if (keyword === "}") open.pop();
    else if (keyword === "OFFSET") nodes[node].local.splice(0, 3, number(), number(), number());
    else if (keyword === "CHANNELS") {
      for (let count = number(); count > 0; count--) {
        const [name, axis, kind] = /^([xyz])(position|rotation|scale)$|.*/.exec(word().toLowerCase()) ?? [""];
        if (!axis) fail(`has the unknown channel "${name.slice(0, 20)}"`);
        if (kind !== "scale")
          channels.push({ node, axis: "xyz".indexOf(axis), turns: kind === "rotation", column: width });
        width++;
      }
    } else fail(`has the unknown word "${words[next - 1][0].slice(0, 20)}"`);
  }
  if (open.length > 0) fail("leaves a joint unclosed");
  if (width === 0) throw damaged("its hierarchy has no channels");
  return { nodes, channels, width };
}

function takeOf(nodes: SceneNode[], channels: Channel[], { rows, width, frames, fps }: BvhMotion): Take {
  // Position channels replace OFFSET in most files and add to it in a few. The first frame shows which: it lies
  // nearer to the offset in one, and nearer to zero in the other.
  const lean = nodes.map(() => 0);
  for (const { node, axis, turns, column } of channels)
    if (!turns) lean[node] += (rows[column] - nodes[node].local[axis]) ** 2 - rows[column] ** 2;
  const apply = (time: number, locals: Float64Array): void => {
    const row = clamp(Math.round(time * fps), 0, frames - 1) * width;
    for (let i = 0; i < channels.length; i++) {
      const { node, axis, turns, column } = channels[i];
      const at = node * TRS;
      if (i === 0 || channels[i - 1].node !== node) clearRotation(locals, at + 3);
      if (turns) rotateAbout(locals, at + 3, axis, rows[row + column] / DEGREES);
      else locals[at + axis] = rows[row + column] + (lean[node] > 0 ? nodes[node].local[axis] : 0);
    }
  };
  return { name: "", start: 0, end: (frames - 1) / fps, fps, apply };
}
