import { readdirSync, readFileSync } from "node:fs";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { PART_ROLES } from "../../../features/creatures/animator/puppet.ts";
import { restShape } from "../../../features/creatures/bake/rest-shape.ts";
import { rectOf } from "../../../features/creatures/boxes/images.ts";
import { tableReader } from "../../../features/creatures/boxes/read-table.ts";
import { range } from "../../../math/numbers.ts";
import { cross, dot, normalize, subtract } from "../../../math/vector.ts";
import { creatureFiles } from "../../../tools/demo/creatures/files.ts";

const NAMES = ["badger", "giant", "lizard", "moth"];
const data = new URL("../../../data/", import.meta.url);
const committed = (path) => readFileSync(new URL(path, data));
const files = creatureFiles();

async function read(name) {
  const path = `creatures/${name}`;
  return tableReader(`${path}.json`, {})(files.get(`${path}.json`), async () => files.get(`${path}.png`));
}

test("data/creatures holds the generator's files and no others", () => {
  const listed = readdirSync(new URL("creatures/", data)).map((file) => `creatures/${file}`);
  expect(listed.sort()).toEqual([...files.keys()].sort());
});

test("between them the creatures use every role", async () => {
  const scenes = await Promise.all(NAMES.map(read));
  expect(new Set(scenes.flatMap(({ boxes }) => boxes.parts.map(({ role }) => role)))).toEqual(new Set(PART_ROLES));
});

describe.each(NAMES)("%s", (name) => {
  test("is up to date", () => {
    const [table, sheet] = ["json", "png"].map((extension) => `creatures/${name}.${extension}`);
    expect(committed(table).toString().replaceAll("\r\n", "\n")).toBe(new TextDecoder().decode(files.get(table)));
    // Pixels and not bytes, which may change with the compressor.
    expect(decode(committed(sheet))).toEqual(decode(files.get(sheet)));
  });

  test("has paint on every face, and holes only where it is cut out", async () => {
    const { boxes, notices } = await read(name);
    const [{ alpha, size, pixels, cutout }] = boxes.sheets;
    expect(notices).toEqual([]);
    expect(pixels).toEqual(size);
    for (const [x, y, width, height] of boxes.parts.flatMap(({ polygons }) => polygons.map(rectOf))) {
      expect(Math.min(x, y, size[0] - x - width, size[1] - y - height)).toBeGreaterThanOrEqual(0);
      const texels = range(height).flatMap((row) => range(width).map((at) => alpha[(y + row) * size[0] + x + at]));
      expect(cutout ? Math.max(...texels) : Math.min(...texels)).toBe(255);
    }
  });

  test("stands with every foot on the floor, or hovers", async () => {
    const { boxes } = await read(name);
    const lows = restShape(boxes).map(({ corners }) => Math.min(...corners.map(([, y]) => y)));
    const feet = lows.filter((_, i) => boxes.parts[i].role.startsWith("leg_"));
    for (const low of feet) expect(low).toBeCloseTo(0, 9);
    expect(Math.min(...lows)).toBeGreaterThan(feet.length > 0 ? -1e-9 : 0.5);
  });

  test("has no two faces that fight for one plane", async () => {
    const { boxes } = await read(name);
    const shape = restShape(boxes);
    const faces = boxes.parts.flatMap((part, i) =>
      part.polygons.map(({ box, side }, face) => ({
        label: `${part.name}[${box}] ${side}`,
        corners: shape[i].corners.slice(4 * face, 4 * face + 4),
      })),
    );
    const fights = faces.flatMap((a, i) =>
      faces
        .slice(0, i)
        .flatMap((b) => (overlap(a.corners, b.corners, boxes.texel / 20) ? `${a.label}, ${b.label}` : [])),
    );
    expect(fights).toEqual([]);
  });
});

/** Whether two rectangles face the same way, lie within `margin` of one plane, and share some of it. */
function overlap(a, b, margin) {
  const edges = (face) => [1, 3].map((corner) => normalize(subtract(face[corner], face[0])));
  const [normal, other] = [a, b].map((face) => cross(...edges(face)));
  if (dot(normal, other) < 0.9999 || Math.abs(dot(normal, subtract(b[0], a[0]))) > margin) return false;
  return [...edges(a), ...edges(b)].every((axis) => {
    const [p, q] = [a, b].map((face) => face.map((corner) => dot(corner, axis)));
    return Math.min(Math.max(...p), Math.max(...q)) - Math.max(Math.min(...p), Math.min(...q)) > margin;
  });
}
