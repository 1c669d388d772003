import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import * as z from "zod";
import { InputError } from "../../../core/errors.ts";
import { nearest } from "../../../core/nearest.ts";
import { formatPath, placeOf, readTree } from "../../../project/file/syntax.ts";

const FORMAT = 1;
/** Texels. Beyond this a number is a slip, and single precision would no longer hold a texel. */
const FURTHEST = 1e5;

const numbers = (count: number, names: string) =>
  z
    .array(
      z.number(`must hold numbers, ${names}`).min(-FURTHEST, "is far too large").max(FURTHEST, "is far too large"),
      `must be ${names}`,
    )
    .length(count, `must be ${names}`);
const vector = numbers(3, "[x, y, z]").transform(([x, y, z]) => [x, y, z] as const);
const flag = z.boolean("must be true or false").nullish();
const text = z.string("must be text in quotes");

const boxSchema = z.object({
  origin: vector,
  size: vector.refine((size) => size.every((each) => each >= 0), {
    error: ({ input }) => `is ${JSON.stringify(input)}, and a size cannot be negative`,
  }),
  uv: numbers(2, "[u, v]").transform(([u, v]) => [u, v] as const),
  mirror: flag,
  inflate: z.number("must be a number").min(-FURTHEST).max(FURTHEST).nullish(),
});

const partSchema = z.object({
  name: text.min(1, "must not be empty"),
  parent: text.nullish(),
  pivot: vector.nullish(),
  role: text.nullish(),
  rot_deg: vector.nullish(),
  boxes: z.array(boxSchema, "must be a list of boxes").nullish(),
});

export const tableSchema = z.object({
  format: z.literal(FORMAT, `must be ${FORMAT}`).nullish(),
  id: text.nullish(),
  texture: text.nullish(),
  texture_size: numbers(2, "[width, height]")
    .refine((size) => size.every((each) => each >= 1), "must be at least 1 each way")
    .transform(([width, height]): [number, number] => [width, height]),
  texel_scale: z.number("must be a number").min(1e-3, "must be above 0").max(1e3, "is far too large").nullish(),
  pack_texture: text.nullish(),
  alpha_scissor: z.union([z.boolean(), z.number()], "must be true or false").nullish(),
  placeholder: text.nullish(),
  placeholder_tint: text.nullish(),
  parts: z.array(partSchema, "must be a list of parts"),
});

export type Table = z.infer<typeof tableSchema>;
export type TablePart = z.infer<typeof partSchema>;

/** A creature table, checked, with what is worth saying of keys that look misspelt. */
export function parseTable(source: string): { table: Table; notices: string[] } {
  const tree = readTree(source, "The table");
  const value = tree && getNodeValue(tree);
  if (tree?.type !== "object")
    throw new InputError('A creature table must be one object, with its parts under "parts".');
  if (Number(value.format) > FORMAT)
    throw new InputError(`It is format ${value.format}, and this Gaitbench reads format ${FORMAT}. Update Gaitbench.`);
  const result = tableSchema.safeParse(value);
  if (result.success) return { table: result.data, notices: misspellings(value) };
  const [{ path, message }] = result.error.issues;
  const steps = path as (string | number)[];
  const node = findNodeAtLocation(tree, steps);
  const place = placeOf(source, (node ?? findNodeAtLocation(tree, steps.slice(0, -1)) ?? tree).offset, "The table");
  const name = steps[0] === "parts" && steps.length > 2 && value.parts[steps[1]].name;
  const key = name && typeof name === "string" ? `in part "${name}", ${formatPath(steps.slice(2))}` : formatPath(steps);
  throw new InputError(
    `${place}: ${key} ${node ? message.replace(/^Invalid input: expected/, "must be an") : "is missing"}.`,
  );
}

/** A game's own keys are welcome. One that is nearly ours, where ours is absent, is more likely a slip. */
function misspellings(table: { parts: { name: string; boxes?: object[] }[] }): string[] {
  const slips = (object: object, shape: object, where: string): string[] =>
    Object.keys(object).flatMap((key) => {
      const meant = nearest(key, Object.keys(shape)) ?? "";
      const letters = (word: string): string => [...new Set(word.toLowerCase().replace(/[^a-z]/g, ""))].sort().join("");
      return Object.hasOwn(shape, key) || meant in object || letters(key) !== letters(meant)
        ? []
        : `${where} has the key "${key}", which is ignored. Did you mean "${meant}"?`;
    });
  return [
    ...slips(table, tableSchema.shape, "It"),
    ...table.parts.flatMap((part) => [
      ...slips(part, partSchema.shape, `Part "${part.name}"`),
      ...(part.boxes ?? []).flatMap((box) => slips(box, boxSchema.shape, `A box of part "${part.name}"`)),
    ]),
  ];
}
