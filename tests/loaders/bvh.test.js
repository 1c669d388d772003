import { Euler } from "three";
import { expect, test } from "vitest";
import { bvh } from "./build-bvh.js";
import { about, read, refusalOf, turned, worldAt } from "./read.js";

const BENT_END = about([1.5, 50, 2.25 - 40]);

test("joints, the end site and a rounded frame time", async () => {
  const scene = await read(bvh());
  expect(scene.nodes).toMatchObject([
    { name: "Hips", parent: -1 },
    { name: "Knee", parent: 0 },
    { name: "Knee_end", parent: 1 },
  ]);
  expect(scene).toMatchObject({ metresPerUnit: null, up: null, takes: [{ start: 0, end: 1 / 30, fps: 30 }] });
  expect(worldAt(scene, "Knee_end", 1)).toEqual(BENT_END);
});

test.each(["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"])("rotation order %s", async (order) => {
  const degrees = { X: 20, Y: 50, Z: -70 };
  const row = [...[...order].map((axis) => degrees[axis]), 0, 0, 0];
  const scene = await read(bvh({ hips: [...order].map((axis) => `${axis}rotation`).join(" "), rows: [row, row] }));
  const euler = new Euler(...Object.values(degrees).map((angle) => (angle * Math.PI) / 180), order);
  expect(worldAt(scene, "Knee", 0)).toEqual(about(turned([0, -40, 0], euler)));
});

test.each([
  ["replace the offset", -40],
  ["add to the offset", 0],
])("position channels that %s", async (_, y) => {
  const rows = [0, 3].map((drop) => [0, 90, 0, 0, 0, 0, 0, y - drop, 0]);
  const scene = await read(bvh({ knee: "Xposition Yposition Zposition", rows }));
  expect(worldAt(scene, "Knee", 1)).toEqual(about([0, 47, 0]));
});

test("scale channels are passed over", async () => {
  const row = [0, 90, 0, 0, 0, 0, 90, 100, 100, 100];
  const scene = await read(bvh({ knee: "Xrotation Xscale Yscale Zscale", rows: [row, row] }));
  expect(worldAt(scene, "Knee_end", 0)).toEqual(about([0, 50, -40]));
});

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each([
  ["decimal commas", (text) => text.replaceAll(".", ",")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a BOM", (text) => `\uFEFF${text}`],
  ["UTF-16 LE", utf16],
  ["UTF-16 BE", (text) => utf16(text).swap16()],
  ["tabs and blank lines", (text) => text.replaceAll(" ", "\t").replaceAll("\n", " \n\n")],
  ["no final newline", (text) => text.trimEnd()],
  ["braces on the joint's line", (text) => text.replace(/\s+\{/g, "{")],
  ["lower-case keywords", (text) => text.replace(/[A-Z]{4,}/g, (word) => word.toLowerCase())],
  ["exponents", (text) => text.replace("2.25", "2.25E+00")],
  ["plus signs", (text) => text.replace("2.25", "+2.25")],
  ["more digits than a number holds", (text) => text.replace("2.25", `2.25${"0".repeat(400)}`)],
  ["a frame count that is one over", (text) => text.replace("Frames: 2", "Frames: 3")],
])("saved with %s", async (_, change) => {
  expect(worldAt(await read(change(bvh())), "Knee_end", 1)).toEqual(BENT_END);
});

test.each(["Bip01 L Calf", "mixamorig:LeftLeg", "左ひざ", "Колено", "ركبة", "__proto__"])(
  "the name %s",
  async (name) => {
    expect(worldAt(await read(bvh({ name })), `${name}_end`, 1)).toEqual(BENT_END);
  },
);

test("a Shift JIS name, one of whose bytes is a brace", async () => {
  const scene = await read(Buffer.from(bvh({ name: "\x83\x7b\x81\x5b\x83\x93" }), "latin1"));
  expect(worldAt(scene, scene.nodes[2].name, 1)).toEqual(BENT_END);
});

test.each([
  [bvh().replace("2.25", "NaN"), /not a number: line 20 \(frame 2\) has "NaN"/],
  [bvh().replace("0.5 90", "90"), /line 19 \(frame 1\) has 8 values for 9 channels/],
  [bvh().replace("0.5 90", "0.5-90"), /line 19 \(frame 1\) has 8 values for 9 channels/],
  [bvh().replace("0.5 90", "0.5 1 90"), /line 19 \(frame 1\) has 10 values for 9 channels/],
  [bvh().replace("2.25", "-"), /not a number: line 20 \(frame 2\) has "-"/],
  [bvh({ frames: 9 }), /cut short: it holds 2 of its 9 frames/],
  [bvh({ step: "0" }), /frame time is "0"/],
  [bvh({ knee: "Wrotation" }), /line 9 has the unknown channel "wrotation"/],
  [bvh().replace("}\nMOTION", "MOTION"), /leaves a joint unclosed/],
  [bvh().split("MOTION")[0], /no MOTION section/],
])("refusal %#", async (text, message) => {
  expect(await refusalOf(text)).toMatch(message);
});
