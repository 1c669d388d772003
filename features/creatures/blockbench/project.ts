import { getNodeValue } from "jsonc-parser";
import * as z from "zod";
import { InputError } from "../../../core/errors.ts";
import { cutShort, damaged } from "../../../loaders/scene/scene.ts";
import { ZERO } from "../../../math/vector.ts";
import { formatPath, readTree } from "../../../project/file/syntax.ts";

const NEWEST = 5;
/** Texels or degrees. Beyond this, single precision would no longer hold a texel. */
const FURTHEST = 1e6;

/** Blockbench leaves out what has its default, and scripts that write these files put null there. */
const or = <T extends z.ZodType>(schema: T, fallback: z.output<T>) =>
  schema.nullish().transform((value) => (value ?? fallback) as NonNullable<z.output<T>>);
const list = <T extends z.ZodType>(item: T) => or(z.array(item), []);
const keyed = <T extends z.ZodType>(item: T) => or(z.record(z.string(), item), {});

const quoted = (value: unknown): unknown =>
  typeof value === "string" && value.trim() && Number.isFinite(Number(value)) ? Number(value) : value;
const number = z.preprocess(quoted, z.number().min(-FURTHEST).max(FURTHEST));
const pair = z.tuple([number, number]).readonly();
const triple = z.tuple([number, number, number]).readonly();
const vector = or(triple, ZERO);
const text = or(z.union([z.string(), z.number().transform(String)]), "");
const flag = z.boolean().nullish();
const molang = z.union([z.number(), z.string()]).nullish();

const placed = { uuid: text, name: text, origin: vector, rotation: vector, export: flag, visibility: flag };
/** A place in `textures`, or a UUID. null removes the face, and false or nothing leaves it unpainted. */
const texture = z.union([z.number(), z.string(), z.boolean()]).nullish();

const cubeSchema = z.object({
  from: triple,
  to: triple,
  inflate: or(number, 0),
  box_uv: flag,
  uv_offset: or(pair, [0, 0]),
  mirror_uv: flag,
  shade: flag,
  faces: keyed(z.object({ uv: z.tuple([number, number, number, number]).nullish(), rotation: or(number, 0), texture })),
});

const meshSchema = z.object({
  vertices: keyed(triple),
  faces: keyed(z.object({ vertices: list(z.string()), uv: keyed(pair), texture })),
});

const point = z.object({ x: molang, y: molang, z: molang });

const keySchema = z.object({
  // Early versions keep a key's one value on the key itself.
  ...point.shape,
  channel: text,
  time: or(number, 0),
  interpolation: text,
  easing: text,
  data_points: list(point),
  bezier_left_time: or(triple, [-0.1, -0.1, -0.1]),
  bezier_left_value: vector,
  bezier_right_time: or(triple, [0.1, 0.1, 0.1]),
  bezier_right_value: vector,
});

const animationSchema = z.object({
  name: text,
  loop: z.union([z.string(), z.boolean()]).nullish(),
  length: or(number, 0),
  snapping: or(number, 24),
  anim_time_update: text,
  blend_weight: text,
  animators: keyed(
    z.object({ name: text, rotation_global: flag, quaternion_interpolation: flag, keyframes: list(keySchema) }),
  ),
});

const groupSchema = z.object({ ...placed, children: list(z.unknown()) });
const elementSchema = z.looseObject({ ...placed, type: or(z.string(), "cube") });

const projectSchema = z.object({
  meta: z.object({ model_format: text, box_uv: flag }),
  name: text,
  resolution: z.object({ width: number, height: number }).nullish(),
  elements: list(elementSchema),
  groups: list(groupSchema),
  outliner: list(z.unknown()),
  textures: list(
    z.object({
      uuid: text,
      name: text,
      source: text,
      path: text,
      relative_path: text,
      uv_width: number.nullish(),
      uv_height: number.nullish(),
      use_as_default: flag,
    }),
  ),
  animations: list(animationSchema),
  variable_placeholders: text,
  animation_variable_placeholders: text,
});

export type Project = z.infer<typeof projectSchema> & {
  /** Whether its format is from before `major.minor`. */
  before(major: number, minor: number): boolean;
};
export type Element = z.infer<typeof elementSchema>;
export type Group = z.infer<typeof groupSchema>;
export type Animation = z.infer<typeof animationSchema>;
export type Key = z.infer<typeof keySchema>;
export type TextureReference = z.infer<typeof texture>;

/** A Blockbench project, checked and with its defaults filled in. Outliner entries and shapes are checked on use. */
export function parseProject(source: string): Project {
  const value = parseJson(source) as { meta?: Record<string, unknown>; elements?: unknown; cubes?: unknown } | null;
  if (!value?.meta)
    throw new InputError('It is JSON with no "meta", so it is not a Blockbench project. Use File > Save Project.');
  const version = String(value.meta.format_version ?? value.meta.format ?? "4.10");
  const [major, minor = 0] = version.split(".").map((each) => Number.parseInt(each, 10));
  if (Number.isNaN(major)) throw damaged(`its format version is "${version.slice(0, 20)}"`);
  if (major > NEWEST)
    throw new InputError(
      `It is Blockbench format ${version}, and this Gaitbench reads up to ${NEWEST}. Update Gaitbench, or export it as glTF.`,
    );
  return {
    ...checked(projectSchema, { ...value, elements: value.elements ?? value.cubes }, ""),
    before: (a, b) => major < a || (major === a && minor < b),
  };
}

export const parseGroup = (entry: unknown): Group => checked(groupSchema, entry, "in an entry of its outliner, ");
export const parseCube = (element: Element) => checked(cubeSchema, element, `in the cube "${element.name}", `);
export const parseMesh = (element: Element) => checked(meshSchema, element, `in the mesh "${element.name}", `);

function parseJson(source: string): unknown {
  if (source.startsWith("<lz>"))
    throw new InputError("It is a compressed Blockbench project. Open it in Blockbench, and save it again.");
  try {
    return JSON.parse(source);
  } catch {
    // The slower parser forgives what people leave when they edit by hand, and names the line of anything else.
    const bare = source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
    if (!/^\s*[{/]/.test(bare))
      throw new InputError("It is not JSON, so it is not a Blockbench project. Use File > Save Project.");
    if (bare.split("{").length > bare.split("}").length) throw cutShort("its JSON does not end");
    const tree = readTree(source, "Its JSON");
    return tree && getNodeValue(tree);
  }
}

function checked<T extends z.ZodType>(schema: T, value: unknown, where: string): z.output<T> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw damaged(`${where}${formatPath(path) || "the value"} is wrong (${message.replace(/^Invalid input: /, "")})`);
}
