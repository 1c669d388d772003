import { expect, test } from "vitest";
import { readObj } from "../../../features/wardrobe/fitting/obj.ts";

const OBJ = "mtllib my hat.mtl\no Hat\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl felt\nf 1 2 3\n";
const MTL = "newmtl felt\nKd 1 0 0\n";

const read = (obj, mtl) =>
  readObj(Buffer.from(obj), async (path) => (path === "my hat.mtl" ? Buffer.from(mtl) : null), "hat.png", []);

test.each(["\n", "\r\n", "\r"])("an OBJ file and its materials may end their lines with %j", async (end) => {
  const [{ name, sheets }] = await read(...[OBJ, MTL].map((text) => text.replaceAll("\n", end)));
  const [{ geometry, material }] = sheets;
  expect([name, geometry.index.count, material.getBaseColorFactor()]).toEqual(["Hat", 3, [1, 0, 0, 1]]);
});

test("numbers may have decimal commas", async () => {
  const [{ sheets }] = await read(OBJ.replace("v 1 0", "v 1,5 0,25"), MTL);
  expect([...sheets[0].geometry.attributes.position.array.slice(3, 6)]).toEqual([1.5, 0.25, 0]);
});

test.each([
  ["0,5 0,5 0,5", 0.214],
  ["0.5", 0.214],
  ["255 255 255", 1],
  ["spectral felt.rfl", 0.604],
])("Kd %s is a grey of %f", async (kd, grey) => {
  const [{ sheets }] = await read(OBJ, MTL.replace("1 0 0", kd));
  expect(sheets[0].material.getBaseColorFactor()).toEqual([...Array(3).fill(expect.closeTo(grey)), 1]);
});
