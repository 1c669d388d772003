import { ticks } from "./build-fbx.js";

const label = (kind, name) => ({ kind, name });
const [BONE, BODY] = [label("Model", "bone"), label("Model", "body")];
const [SKIN, CLUSTER] = [label("Deformer", "skin"), label("SubDeformer", "cluster")];
const [MATERIAL, TEXTURE] = [label("Material", "cloth"), label("Texture", "map")];
export const MOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1];

const properties = (entries) => [
  "Properties60",
  [],
  ...Object.entries(entries).map(([name, value]) => ["Property", [name, name, "A", ...[value].flat()]]),
];

/** A bone that goes from 0 to 4 along x in a second, with `how` after its first key, and a triangle skinned to it. */
export function version6Tree(how) {
  const x = ["Channel", ["X"], ["KeyVer", [4005]], ["Key", [ticks(0), 0, ...how, ticks(1), 4, "L"]]];
  const moves = ["Channel", ["Transform"], ["Channel", ["T"], x, ["Channel", ["Y"], ["Default", [7]]]]];
  const links = [
    [SKIN, BODY],
    [CLUSTER, SKIN],
    [BONE, CLUSTER],
    [MATERIAL, BODY],
    [TEXTURE, BODY],
  ];
  return [
    ["FBXHeaderExtension", [], ["FBXVersion", [6100]]],
    [
      "Objects",
      [],
      ["Model", [BONE, "Limb"], properties({ "Lcl Translation": [0, 2, 5] })],
      ["Model", [label("Model", "Producer Top"), "Camera"], properties({})],
      [
        "Model",
        [BODY, "Mesh"],
        properties({ smile: 50 }),
        ["Vertices", [0, 0, 0, 1, 0, 0, 0, 1, 0]],
        ["PolygonVertexIndex", [0, 1, -3]],
        ["LayerElementTexture", [0], ["TextureId", [0]]],
        ["Shape", ["smile"], ["Indexes", [2]], ["Vertices", [0, 0, 3]]],
      ],
      ["Deformer", [SKIN, "Skin"], properties({})],
      ["Deformer", [CLUSTER, "Cluster"], ["Indexes", [0, 1, 2]], ["Weights", [1, 1, 1]], ["Transform", MOVED]],
      ["Material", [MATERIAL, ""], properties({})],
      ["Texture", [TEXTURE, ""], ["RelativeFilename", ["skin.png"]]],
      ["GlobalSettings", [], properties({ UnitScaleFactor: 100, UpAxis: 2 })],
    ],
    ["Connections", [], ...links.map((ends) => ["Connect", ["OO", ...ends]])],
    ["Takes", [], ["Take", ["walk"], ["LocalTime", [ticks(0), ticks(0.5)]], ["Model", [BONE], moves]]],
    ["Version5", [], ["Settings", [], ["FrameRate", ["24"]]]],
  ];
}
