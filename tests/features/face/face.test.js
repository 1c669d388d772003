import {
  Bone,
  BufferAttribute,
  Group,
  Mesh,
  PerspectiveCamera,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { describe, expect, test } from "vitest";
import { Face } from "../../../features/face/view/face.ts";
import { range } from "../../../math/numbers.ts";
import { DEGREES } from "../../../math/vector.ts";
import { about } from "../../loaders/read.js";

const RIG = { height: 1.7 };
const RADIUS = 0.015;
const CENTRES = [new Vector3(0.03, 1.6, 0.08), new Vector3(-0.03, 1.6, 0.08)];
const named = (node, name) => Object.assign(node, { name, userData: { name } });

function cameraAt(...position) {
  const camera = new PerspectiveCamera();
  camera.position.set(...position);
  return camera;
}

describe("expressions", () => {
  function morphing(options) {
    const mesh = new Mesh();
    mesh.morphTargetDictionary = { brow_sad: 0, eyeBlinkLeft: 1, eyeBlinkRight: 2, eye_wide: 3, smile: 4, fat: 5 };
    mesh.morphTargetInfluences = [0, 0, 0, 0, 0, 0.5];
    const face = new Face(new Group().add(mesh), RIG);
    face.appear({ face: options });
    const lids = (seconds, step = 1 / 60) =>
      range(seconds * 60).map(() => {
        face.advance(step, cameraAt(0, 0, 1));
        return mesh.morphTargetInfluences[1];
      });
    return { face, weights: mesh.morphTargetInfluences, lids };
  }

  test("groups add together over the file's own weights, and come off again", () => {
    const { face, weights } = morphing({ brow: "sad", eye: "blink", mouth: "smile", general: "fat" });
    expect(weights).toEqual([1, 1, 1, 0, 1, 1]);
    face.appear({ face: {} });
    expect(weights).toEqual([0, 0, 0, 0, 0, 0.5]);
  });

  test("the eyes shut fully, as often as asked", () => {
    const blinks = morphing({ blinkEvery: 2 })
      .lids(220)
      .filter((shut, i, all) => shut === 1 && all[i - 1] < 1);
    expect(blinks.length).toBeGreaterThan(90);
    expect(blinks.length).toBeLessThan(110);
  });

  test.each([{ eye: "wide" }, { blink: false }])("%o stops the blinking", (options) => {
    expect(Math.max(...morphing(options).lids(20))).toBe(0);
  });

  test("a pause in mid-blink opens the eyes", () => {
    const { face, weights } = morphing();
    while (face.advance(1 / 60, cameraAt(0, 0, 1)) === "");
    expect(weights[1]).toBeGreaterThan(0);
    expect([face.advance(0, cameraAt(0, 0, 1)), weights[1]]).toEqual(["", 0]);
  });
});

/** An iris about the origin, whose first vertex is its pole, on +Z. */
const cap = () => new SphereGeometry(RADIUS, 12, 4, 0, 2 * Math.PI, 0, 0.6).rotateX(Math.PI / 2);
const capAt = (centre) => cap().translate(...centre);

function skinned(name, geometry, bone, model) {
  const { count } = geometry.attributes.position;
  geometry.setAttribute("skinIndex", new BufferAttribute(new Uint16Array(4 * count), 4));
  geometry.setAttribute(
    "skinWeight",
    new BufferAttribute(
      Float32Array.from(range(4 * count), (i) => Number(i % 4 === 0)),
      4,
    ),
  );
  const mesh = named(new SkinnedMesh(geometry), name);
  model.add(mesh).updateMatrixWorld(true);
  mesh.bind(new Skeleton([bone]));
  return mesh;
}

/** Each puts eyes on a head, and returns the mesh and the vertex of each one's pole. */
const BUILDS = {
  bones: (head, model) =>
    ["mixamorig:LeftEye", "mixamorig:RightEye"].map((name, i) => {
      const bone = named(new Bone(), name);
      bone.position.copy(CENTRES[i]);
      head.attach(bone.rotateY(1));
      return [skinned("Skin", capAt(CENTRES[i]), bone, model), 0];
    }),
  "skinned caps": (head, model) =>
    ["Eye_L", "Eye_R"].map((name, i) => [skinned(name, capAt(CENTRES[i]), head, model), 0]),
  "one rigid mesh used twice": (head) => {
    const geometry = cap();
    return ["Iris.L", "Iris.R"].map((name, i) => {
      const mesh = named(new Mesh(geometry), name);
      mesh.position.copy(CENTRES[i]);
      head.attach(mesh);
      return [mesh, 0];
    });
  },
  "one mesh of both eyes": (head, model) => {
    const mesh = skinned("Eyes", mergeGeometries(CENTRES.map(capAt)), head, model);
    return [0, cap().attributes.position.count].map((pole) => [mesh, pole]);
  },
};

describe.each(Object.entries(BUILDS))("look-at with %s", (_, build) => {
  /** Each eye's pole from its centre, in radii, with the whole character turned to face +X. */
  function gazes(choices, camera) {
    const [model, head] = [new Group(), named(new Bone(), "Head")];
    model.add(head.translateY(1.5).rotateZ(0.4));
    const poles = build(head, model);
    const face = new Face(model, RIG);
    model.rotateY(Math.PI / 2);
    for (const options of choices) {
      face.appear({ face: options });
      face.advance(0, camera);
    }
    model.updateMatrixWorld(true);
    return poles.map(([mesh, pole], i) => {
      const centre = model.localToWorld(CENTRES[i].clone());
      const gaze = mesh.localToWorld(mesh.getVertexPosition(pole, new Vector3())).sub(centre).divideScalar(RADIUS);
      return { gaze: gaze.toArray(), wanted: camera.position.clone().sub(centre).normalize().toArray() };
    });
  }

  test("each eye turns about its own centre to a near camera", () => {
    for (const { gaze, wanted } of gazes([{ lookAt: true }], cameraAt(0.4, 1.65, 0.02)))
      expect(gaze).toEqual(about(wanted));
  });

  test("no eye turns past the limit", () => {
    const limit = [Math.cos(10 / DEGREES), 0, Math.sin(10 / DEGREES)];
    for (const { gaze } of gazes([{ lookAt: true, lookLimit: 10 }], cameraAt(1, 1.6, 2)))
      expect(gaze).toEqual(about(limit));
  });

  test.each([
    ["by default", [{}], 1],
    ["once it is turned off", [{ lookAt: true }, {}], 1],
    ["with the camera behind", [{ lookAt: true }], -5],
  ])("the eyes look ahead %s", (_, choices, x) => {
    for (const { gaze } of gazes(choices, cameraAt(x, 2, 1))) expect(gaze).toEqual(about([1, 0, 0]));
  });
});

test("lids, and eyes that are drawn on the head, do not turn", () => {
  const drawn = [0.4, -0.4].map((yaw) =>
    cap()
      .scale(7, 7, 7)
      .rotateY(yaw * 2),
  );
  const model = new Group().add(named(new Mesh(mergeGeometries(drawn)), "Eyes"), named(new Mesh(cap()), "EyeLid_L"));
  expect(new Face(model, RIG).eyes).toEqual([]);
});
