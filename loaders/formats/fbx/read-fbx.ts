// three.js's FBXLoader reads the meshes, skins and materials. The bones and takes are read here, because it ignores
// pivots, cubic keys and every layer but the first, binds tracks by names that can repeat, and trusts every length.
import { Matrix4 } from "three";
import { decodeText } from "../../../core/decode-text.ts";
import { InputError, messageOf } from "../../../core/errors.ts";
import { lazy } from "../../../core/memo.ts";
import {
  type Axis,
  cutShort,
  parentsFirst,
  type Scene,
  type SceneNode,
  type Sidecars,
  TRS,
} from "../../scene/scene.ts";
import { withBlankTakes } from "./blank-takes.ts";
import { parseAscii } from "./parse-ascii.ts";
import { binaryVersion, parseBinary } from "./parse-binary.ts";
import { arrayOf, child, type FbxObject, type FbxRecord, objectsOf, propertiesOf, sourcesOf } from "./records.ts";
import { readTake } from "./takes.ts";
import { type FbxTransform, transformOf } from "./transform.ts";

const meshReader = lazy(() => import("./meshes.ts"));

export async function readFbx(bytes: Uint8Array, sidecars: Sidecars): Promise<Scene> {
  const root = parse(bytes);
  const objects = objectsOf(root);
  const ofKind = (kind: string): FbxObject[] => [...objects.values()].filter(({ record }) => record.name === kind);

  const models = ofKind("Model");
  const position = new Map(models.map((model, i) => [model, i]));
  const parents = models.map((model) => {
    const link = model.targets.find(({ object, property }) => !property && position.has(object));
    return (link && position.get(link.object)) ?? -1;
  });
  const binds = bindPose(ofKind("Deformer"));
  const placed = new Map<FbxObject, { index: number; transform: FbxTransform }>();
  const nodes = parentsFirst(parents).map((source, index): SceneNode => {
    const model = models[source];
    const parent = placed.get(models[parents[source]]);
    const transform = transformOf(model, parent?.transform);
    placed.set(model, { index, transform });
    const pose = new Float64Array(TRS);
    transform.write(transform.defaults, pose, 0);
    const local = [...pose];
    return { name: model.name || `node ${index}`, parent: parent?.index ?? -1, local, bind: binds.get(model) };
  });
  const takes = ofKind("AnimationStack").flatMap((stack) => readTake(stack, root, placed) ?? []);

  const notices: string[] = [];
  let model: Scene["model"] = null;
  if (ofKind("Geometry").some(({ record }) => record.values[2] === "Mesh")) {
    const { readMeshes } = await meshReader();
    const indexOf = new Map([...placed].map(([{ id }, { index }]) => [id, index]));
    model = await readMeshes(withBlankTakes(bytes, root), { objects, indexOf, sidecars, notices }).catch((error) => {
      notices.push(`Its mesh could not be read (${messageOf(error)}), so a mannequin is drawn on its bones.`);
      return null;
    });
  }

  const settings = propertiesOf(child(root, "GlobalSettings"));
  const centimetres = settings.get("UnitScaleFactor")?.[0] ?? 1;
  const up = `${settings.get("UpAxisSign")?.[0] === -1 ? "-" : ""}${"xyz"[settings.get("UpAxis")?.[0] ?? 1] ?? "y"}`;
  return { nodes, takes, metresPerUnit: centimetres > 0 ? centimetres / 100 : null, up: up as Axis, model, notices };
}

function parse(bytes: Uint8Array): FbxRecord {
  const binary = decodeText(bytes.subarray(0, 18)) === "Kaydara FBX Binary";
  const text = binary ? "" : decodeText(bytes);
  const version = binary ? binaryVersion(bytes) : Number(/FBXVersion:\s*(\d+)/.exec(text)?.[1] ?? 7000);
  if (version < 7000) {
    throw new InputError(
      `It is FBX version ${version}, from before 2011, and only 7000 and later can be read. Export it again as FBX 2013 or later, or as glTF.`,
    );
  }
  const root = binary ? parseBinary(bytes) : parseAscii(text);
  if (!child(root, "Objects") || !child(root, "Connections")) throw cutShort("its objects or connections are missing");
  return root;
}

/** Each skinned bone's world transform at binding. The defaults are often whatever frame was showing at export. */
function bindPose(deformers: FbxObject[]): Map<FbxObject, Matrix4> {
  const binds = new Map<FbxObject, Matrix4>();
  for (const cluster of deformers) {
    const [bone] = sourcesOf(cluster, "Model");
    const matrix = arrayOf(cluster.record, "TransformLink");
    if (bone && matrix.length === 16 && !binds.has(bone)) binds.set(bone, new Matrix4().fromArray(matrix));
  }
  return binds;
}
