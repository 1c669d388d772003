import { Box3, Matrix4, Vector3 } from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { writeGlb } from "../../../exporters/gltf/write-glb.ts";
import { catalogueOf } from "../../../features/wardrobe/fitting/catalogue.ts";
import { pokeMeter } from "../../../features/wardrobe/fitting/poke.ts";
import { boundOf } from "../../../features/wardrobe/fitting/surfaces.ts";
import { wear } from "../../../features/wardrobe/fitting/wear.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { errorsIn } from "../../exporters/gltf-support.js";
import { CORPUS, loadCharacter } from "../../support/characters.js";
import { box, dummyOf, objOf, stock } from "./support.js";

const CENTIMETRES_Z_UP = new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3(100, 100, 100));

let [pip, at, glb, catalogue, surfaces] = [];
const choice = (name) => catalogue.slots.flatMap(({ choices }) => choices).find((each) => each.name === name);
const slotOf = (name) => catalogue.slots.find(({ choices }) => choices.includes(choice(name)))?.name;
const geometriesOf = (name) =>
  surfaces.filter(({ node }) => choice(name).pieces.some((each) => each.node === node)).map(({ geometry }) => geometry);
const boundsOf = (name) =>
  geometriesOf(name).reduce(
    (all, each) => all.union(new Box3().setFromBufferAttribute(each.attributes.position)),
    new Box3(),
  );
const namesOn = (appearance) => wear(catalogue, appearance).choices.map(({ name }) => name);

beforeAll(async () => {
  pip = await loadCharacter();
  const { rig } = pip;
  const dummy = await dummyOf(pip);
  ({ at } = dummy);
  const [hips, shoulder, knee, head] = [rig.hips, rig.arms[0].upper, rig.legs[0].lower, rig.spine.at(-1)].map(at);
  const trunk = ({ x, y, z }) => y > hips.y + 0.03 && y < shoulder.y && Math.abs(x) < shoulder.x && z > -0.09;
  const thighs = ({ x, y, z }) => y > knee.y - 0.05 && y < hips.y - 0.05 && Math.abs(x) < 0.15 && z > -0.09;
  const [left, right] = rig.legs.map(({ foot }) => at(foot));
  const crown = [0, head.y + 0.25, 0];
  ({ glb, catalogue } = await stock(pip, {
    // The names mislead.
    "shorts.obj": objOf({ cloth: dummy.shell(trunk, 0.008) }, CENTIMETRES_Z_UP),
    "shirt.obj": objOf({ cloth: dummy.shell(thighs, 0.008) }),
    "tight/leggings.obj": objOf({ cloth: dummy.shell(thighs, -0.004) }),
    "boots.obj": objOf({
      Boot_R: box([0.09, 0.08, 0.16], [left.x, 0.04, left.z]),
      Boot_L: box([0.09, 0.08, 0.16], [right.x, 0.04, right.z]),
    }),
    "wings.obj": objOf({ Wing_L: box([40, 20, 1], [22, 0, 0]), Wing_R: box([40, 20, 1], [-22, 0, 0]) }),
    "styles.obj": objOf({
      Hair_Bob_base: box([0.3, 0.2, 0.3], crown),
      Hair_Bob_bangs: box([0.3, 0.1, 0.05], [0, crown[1], 0.15]),
      Hair_Hat: box([0.3, 0.1, 0.3], crown),
    }),
    "hat.obj": objOf({ Crown: box([0.3, 0.1, 0.3], [0, crown[1] + 0.1, 0]) }),
    "sword.obj": objOf({ Blade: box([0.03, 0.5, 0.01], [0, 0.2, 0]) }),
    "coat.obj": objOf({ cloth: box([0.3, 0.4, 0.2], [7, 3, 5]) }),
    "broken.glb": "glTF and then nothing",
    "face/smile.obj": objOf({ Head: box([0.1, 0.1, 0.1], crown) }),
  }));
  ({ surfaces } = boundOf(await (await createIO()).readBinary(glb)));
});

describe("garments", () => {
  test("are sorted by how high they reach, and brought from other units and axes", () => {
    expect([slotOf("shorts"), slotOf("shirt")]).toEqual(["top", "bottom"]);
    expect(boundsOf("shorts").containsPoint(at(pip.rig.spine[1]))).toBe(true);
  });

  test("have weights that sum to 1 at every vertex, and follow the near leg", () => {
    const [{ attributes }] = geometriesOf("shirt");
    const [left, right] = pip.rig.legs.map(({ upper, lower }) => [upper, lower]);
    expect(attributes.position.count).toBeGreaterThan(50);
    for (let vertex = 0; vertex < attributes.position.count; vertex++) {
      const links = [0, 1, 2, 3].map((i) =>
        ["skinIndex", "skinWeight"].map((name) => attributes[name].array[4 * vertex + i]),
      );
      const fraction = (joints) =>
        links.reduce((all, [joint, weight]) => all + (!joints || joints.includes(joint) ? weight : 0), 0);
      expect(fraction()).toBeCloseTo(1, 5);
      const x = attributes.position.getX(vertex);
      if (Math.abs(x) > 0.06) expect(fraction(x > 0 ? left : right)).toBeGreaterThan(fraction(x > 0 ? right : left));
    }
  });

  test("that sink into the body are measured as poked through, less so once the skin is hidden", async () => {
    const walk = pip.roles().walk.retargeted();
    const measure = async (bottom) => (await pokeMeter(glb, pip.rig, { outfit: { wear: { bottom } } }))(walk)[0];
    const [tight, loose] = [await measure("leggings"), await measure("shirt")];
    expect(tight.bare_share).toBeGreaterThan(0.6);
    expect(tight.bare_depth_m).toBeGreaterThan(0.003 * pip.rig.height);
    expect(tight.poke_share).toBeLessThan(tight.bare_share);
    expect(loose.bare_share).toBeLessThan(0.02);
  });
});

describe("rigid parts", () => {
  test("a shoe goes to the side where it lies, whatever its name says", () => {
    const feet = choice("boots").pieces.map(({ name, hung }) => [name, hung.joint]);
    expect(Object.fromEntries(feet)).toEqual({ Boot_R: pip.rig.legs[0].foot, Boot_L: pip.rig.legs[1].foot });
  });

  test("wings of another size are fitted as a pair, behind the back", () => {
    const { min, max } = boundsOf("wings");
    expect((max.x - min.x) / pip.rig.height).toBeCloseTo(1.1, 2);
    expect(max.x + min.x).toBeCloseTo(0, 2);
    expect(max.z).toBeLessThan(0);
  });

  test("several meshes make one choice, and a hat swaps it for hat hair", () => {
    expect(choice("Hair_Bob").pieces).toHaveLength(2);
    expect(namesOn({ outfit: { wear: { hair: "hair_bob" } } })).toContain("Hair_Bob");
    const hatted = namesOn({ outfit: { wear: { hair: "Hair_Bob", hat: "hat" } } });
    expect(hatted).toContain("Hair_Hat");
    expect(hatted).not.toContain("Hair_Bob");
    const hooded = namesOn({ outfit: { wear: { hair: "Hair_Bob", hat: "hat" } }, parts: { hat: { hides: ["hair"] } } });
    expect(hooded.filter((name) => name.startsWith("Hair"))).toEqual([]);
  });

  test("a fit moves and scales a part", () => {
    const matrixOf = (sword) => {
      const { on } = wear(catalogue, { outfit: { wear: { "right hand": "sword" } }, parts: { sword } });
      return on.find(({ node }) => node === choice("sword").pieces[0].node).hung.matrix;
    };
    const [plain, fitted] = [matrixOf({}), matrixOf({ offset: [0.03, 0, 0.04], scale: 2 })];
    const [from, to] = [plain, fitted].map((matrix) => new Vector3().setFromMatrixPosition(matrix));
    expect(from.distanceTo(to)).toBeCloseTo(0.05, 5);
    expect(fitted.getMaxScaleOnAxis() / plain.getMaxScaleOnAxis()).toBeCloseTo(2, 5);
  });
});

test("what cannot be worn is named with its cause, and the rest still loads", () => {
  const bone = pip.rig.skeleton.names[pip.rig.arms[0].hand];
  const outfit = { wear: { "right hand": "sword", hat: "hatt" } };
  const { problems, choices } = wear(catalogue, { outfit, parts: { sword: { bone: `${bone}x` } } });
  expect(Object.fromEntries(problems.map(({ file, message }) => [file, message]))).toEqual({
    "wardrobe/coat.obj": expect.stringMatching(/"coat" lies \d.\d m from the body/),
    "wardrobe/broken.glb": expect.any(String),
    "wardrobe/face/smile.obj": expect.stringMatching(/\b(8|24) vertices/),
    "wardrobe/sword.obj": expect.stringMatching(new RegExp(`"${bone}x", which the character does not have.*"${bone}"`)),
    "gaitbench.json": expect.stringMatching(/"hatt" as its hat.*nearest is "hat"/),
  });
  expect(choices).toContain(choice("sword"));
});

test("an export holds what is worn, tinted, without the skin under it", async () => {
  const dressed = Object.create(pip, { body: { value: { ...pip.body, mesh: { ...pip.body.mesh, glb } } } });
  const exported = async (outfit) => {
    const bytes = await writeGlb(dressed, [], { appearance: { outfit } });
    expect(await errorsIn(bytes)).toEqual([]);
    const nodes = (await (await createIO()).readBinary(bytes)).getRoot().listNodes();
    return new Map(
      nodes.filter((node) => node.getMesh()).map((node) => [node.getName(), node.getMesh().listPrimitives()]),
    );
  };
  const bare = await exported({});
  const worn = await exported({ wear: { top: "shorts", "right hand": "sword" }, tints: { sword: "#ff0000" } });
  expect([...worn.keys()].filter((name) => !bare.has(name)).sort()).toEqual(["Blade", "cloth"]);
  expect(worn.get("Blade")[0].getMaterial().getBaseColorFactor()).toEqual([1, 0, 0, 1]);
  const corners = (meshes) =>
    [...bare.keys()].flatMap((name) => meshes.get(name)).reduce((all, each) => all + each.getIndices().getCount(), 0);
  expect(corners(worn)).toBeLessThan(corners(bare) - 100);
});

test.skipIf(!CORPUS)("the weapons and helmet inside a file are slots, with the hands empty at first", async () => {
  const knight = catalogueOf((await loadCharacter("kaykit-adventurers/Knight.glb")).body);
  const slots = Object.fromEntries(knight.slots.map(({ name, choices }) => [name, choices.map((each) => each.name)]));
  expect(slots).toMatchObject({ hat: ["Knight_Helmet"], "right hand": ["1H_Sword", "2H_Sword"] });
  expect(slots["left hand"]).toContain("Round_Shield");
  expect(wear(knight, {}).choices.map(({ name }) => name)).toEqual(["Knight_Helmet", "Knight_Cape"]);
});
