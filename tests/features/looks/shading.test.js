import {
  Bone,
  BoxGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Quaternion,
  ShaderLib,
  Skeleton,
  SkinnedMesh,
  Texture,
  Vector3,
} from "three";
import { describe, expect, test } from "vitest";
import { PRESET_NAMES } from "../../../features/looks/model/presets.ts";
import { portraitCamera } from "../../../features/looks/view/portrait-camera.ts";
import { Shading } from "../../../features/looks/view/shading.ts";
import { addSwell, SWELL } from "../../../features/looks/view/swell.ts";

function shaded(mesh = new Mesh(new BoxGeometry(), new MeshStandardMaterial({ map: new Texture() }))) {
  return { mesh, own: mesh.material, shading: new Shading(new Group().add(mesh), 2) };
}

function compiled(material, { vertexShader, fragmentShader }) {
  const shader = { uniforms: {}, vertexShader, fragmentShader };
  material.onBeforeCompile(shader);
  return shader;
}

/** How far each vertex's swell is from the corner of a cube whose faces have moved by one. */
function cornerErrors({ attributes }) {
  return Array.from({ length: attributes.position.count }, (_, i) =>
    new Vector3()
      .fromBufferAttribute(attributes[SWELL], i)
      .distanceTo(new Vector3().fromBufferAttribute(attributes.position, i).multiplyScalar(2)),
  );
}

test.each(PRESET_NAMES)("%s keeps the texture, and shows a later tint in its outline too", (preset) => {
  const { mesh, own, shading } = shaded();
  shading.appear({ look: { preset, outline: 1 } });
  own.color.set("#e8566a");
  for (const { material } of [mesh, ...mesh.children]) {
    expect(material.color.getHexString()).toBe("e8566a");
    expect(material.map).toBe(own.map);
  }
  expect(mesh.children).toHaveLength(1);
  expect(mesh.material === own).toBe(preset === "own");
});

test("the file's materials come back, and the outline goes", () => {
  const { mesh, own, shading } = shaded();
  shading.appear({ look: { preset: "ink" } });
  shading.appear({ look: {} });
  expect(mesh.material).toBe(own);
  expect(mesh.children.map(({ visible }) => visible)).toEqual([false]);
  shading.appear({ look: { preset: "ink" } });
  shading.release();
  expect(mesh.material).toBe(own);
  expect(mesh.children).toEqual([]);
});

test("a slider or another preset sets uniforms, and builds no shader", () => {
  const { mesh, shading } = shaded();
  shading.appear({ look: { preset: "ink" } });
  const materials = () => [mesh, ...mesh.children].map(({ material }) => [material.id, material.version]);
  const [before, { uniforms }] = [materials(), compiled(mesh.material, ShaderLib.lambert)];
  shading.appear({ look: { preset: "toy", ambient: 0.86, outline: 1.5 } });
  expect(materials()).toEqual(before);
  expect(uniforms.lookLit.value.r - uniforms.lookShaded.value.r).toBeCloseTo(0.14);
  expect(uniforms.lookOutline.value * uniforms.lookHeight.value).toBeCloseTo(0.03);
});

test("three.js's shaders still have the places that ours go into", () => {
  const { mesh, shading } = shaded();
  shading.appear({ look: { preset: "ink" } });
  expect(compiled(mesh.material, ShaderLib.lambert).fragmentShader).toContain("mix(lookShaded, lookLit, light)");
  const outline = compiled(mesh.children[0].material, ShaderLib.basic);
  expect(outline.vertexShader).toContain("* lookOutline");
  expect(outline.fragmentShader).toContain("lookInk)");
});

describe("an outline", () => {
  test("shares its mesh's triangles, skeleton and morph weights", () => {
    const mesh = Object.assign(new SkinnedMesh(new BoxGeometry()), { morphTargetInfluences: [0] });
    mesh.bind(new Skeleton([new Bone()]));
    shaded(mesh).shading.appear({ look: { outline: 1 } });
    for (const key of ["geometry", "skeleton", "morphTargetInfluences"]) expect(mesh.children[0][key]).toBe(mesh[key]);
  });

  test("stays closed at hard edges, and as wide on every face", () => {
    for (const geometry of [new BoxGeometry(), new BoxGeometry().toNonIndexed()]) {
      addSwell(geometry);
      expect(Math.max(...cornerErrors(geometry))).toBeLessThan(1e-6);
    }
  });

  test("is there for skin that a garment hid when it was made", () => {
    const { mesh, shading } = shaded();
    mesh.geometry.index.array.fill(0, 0, 24);
    shading.appear({ look: { preset: "ink" } });
    expect(Math.max(...cornerErrors(mesh.geometry))).toBeLessThan(1e-6);
  });

  test("does not swell a sheet whose two sides cancel", () => {
    const geometry = new PlaneGeometry();
    geometry.setIndex([...geometry.index.array, ...geometry.index.array.toReversed()]);
    addSwell(geometry);
    expect([...geometry.attributes[SWELL].array].map(Math.abs)).toEqual(Array(12).fill(0));
  });
});

test.each([
  ["tall", [1, 4, 1]],
  ["long", [6, 1, 2]],
])("the sheet's picture is filled by a %s model, whatever is hidden", (_, size) => {
  const [mesh, hidden] = [new Mesh(new BoxGeometry(...size).translate(3, 2, 1)), new Mesh(new BoxGeometry(50, 50, 50))];
  hidden.visible = false;
  const facing = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.5);
  const camera = portraitCamera(new Group().add(mesh, hidden), facing, 0.9);
  camera.updateMatrixWorld();
  const reaches = Array.from({ length: 24 }, (_, i) => mesh.getVertexPosition(i, new Vector3()).project(camera));
  expect(Math.max(...reaches.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeCloseTo(0.88);
});
