import * as z from "zod";
import { lazy } from "../../core/memo.ts";
import { rigSchema } from "../../loaders/scene/bake-options.ts";
import { ROLES } from "../../locomotion/states/registry.ts";
import { APPEARANCE, type Appearance } from "./appearance.ts";
import { storedCourseSchema } from "./course-schema.ts";
import { gameSettingsSchema } from "./game-schema.ts";
import { SECTIONS } from "./sections.ts";
import { whole } from "./whole.ts";

export const PROJECT_FILE = "gaitbench.json";
/** Version 2 pins characters to their files, which a release that reads only version 1 would pass over. */
export const PROJECT_VERSION = 2;

/** The least and the most that a character's height may be set to, in metres. */
export const HEIGHTS = [0.01, 1000] as const;

/** A feature extends this with the values of its `Section`. */
// biome-ignore lint/suspicious/noEmptyInterface: it is there to be extended
export interface Sections {}

type ShapeOf<Keys> = { [Key in keyof Keys]-?: z.ZodOptional<z.ZodType<NonNullable<Keys[Key]>>> };

const rangeSchema = z
  .object({ from: z.number().min(0), to: z.number(), loop: z.boolean().optional() })
  .refine((range) => range.to > range.from, '"to" must be later than "from"');

const clipSchema = z.object({
  loop: z.boolean().optional(),
  /** Named spans of the clip, in seconds. Each becomes a clip of its own. */
  ranges: z.record(z.string(), whole(rangeSchema)).optional(),
});

const fileSchema = z.object({
  rig: rigSchema.optional(),
  clips: z.record(z.string(), clipSchema).optional(),
});

const valueSchema = z.union([z.number(), z.string(), z.boolean()]);

/** Parameter values by their dotted keys. */
const tuningSchema = z.record(z.string(), valueSchema);

/** The most that is allowed, or a range. */
const limitSchema = z.union(
  [
    z.number(),
    z
      .strictObject({ min: z.number().optional(), max: z.number().optional() })
      .refine(({ min = -Infinity, max = Infinity }) => min <= max, '"min" must not be above "max"'),
  ],
  'expected a number, or a range such as { "min": 1, "max": 2 }',
);

const limitsOn = <const Columns extends readonly [string, ...string[]]>(columns: Columns) =>
  z.record(z.string(), z.partialRecord(z.enum(columns), limitSchema)).optional();

/** Limits that fail `check`, on columns of the tables. */
const budgetsSchema = z.object({
  /** How many warnings may be left unmuted. */
  warnings: z.number().int().min(0).optional(),
  /** By role, clip name or `file#clip`. `*` is every clip that the controller plays. */
  clips: limitsOn([
    "slide_mps",
    "speed_mps",
    "stride_m",
    "cadence_spm",
    "duration_s",
    "symmetry",
    "air_s",
    "rise_m",
    "wind_up_s",
  ]),
  /** By segment of the standard course. `*` is every one. */
  segments: limitsOn(["slide_mps", "slide_max_mps", "sink_m", "float_m", "rise_m", "delay_s", "air_s", "jump_m"]),
});

const characterSchema = () =>
  z.object({
    /** The model that this name and its settings belong to, by path from the project's folder. A save writes it. */
    file: z.string().optional(),
    /** Finds that model again once it is moved or renamed. A save writes it. */
    fingerprint: z.string().optional(),
    /** Its true height in metres. The model and all its clips are scaled to it. */
    height: z.number().min(HEIGHTS[0]).max(HEIGHTS[1]).optional(),
    /** Files and folders whose clips are its own, whatever the guess. Characters that list the same one share it. */
    clips: z.array(z.string().min(1)).optional(),
    /** The characters whose clips it plays too. */
    borrow: z.array(z.string()).optional(),
    ...(Object.assign({}, ...APPEARANCE.all) as ShapeOf<Appearance>),
    tuning: tuningSchema.optional(),
    /** Whole tunings by name. What one leaves out is at its default. */
    presets: z.record(z.string(), whole(tuningSchema)).optional(),
    /** `file#clip`, or a clip's name alone where it does not repeat. null leaves the role empty. */
    roles: z.partialRecord(z.enum(ROLES), z.string().nullable()).optional(),
    /** The clips in the blend space besides the walk and the run: further paces, strafes and backpedals. */
    blend: z.array(z.string()).optional(),
    /** The clips that play as starts, stops, pivots and turns on the spot. */
    transitions: z.array(z.string()).optional(),
    /** Each of `warnings`, `clips` and `segments` here replaces the project's. */
    budgets: budgetsSchema.optional(),
  });

/** Where box creatures' sheets are looked for, when they are not beside their tables. */
const texturesSchema = z.object({
  /** A folder of the project. The default is `skins`. */
  skins: z.string().optional(),
  /** Resource packs, as folders or zip files, the first of which wins. They may lie outside the project. */
  packs: z.array(z.string()).optional(),
  /** Whether art from those packs goes into reports and exports. */
  publishPacks: z.boolean().optional(),
});

const reasonSchema = z.string().regex(/\S/, "a mute needs a reason");

const reasonOr = <Narrower extends z.ZodType>(narrower: Narrower, by: string) =>
  z.union([reasonSchema, z.record(z.string(), narrower)], `expected a reason in quotes, or reasons by ${by}`);

function sectionsShape(): ShapeOf<Sections> {
  const schemas = SECTIONS.all.map(({ name, parameters }) => [
    name,
    z.partialRecord(z.enum(Object.keys(parameters)), valueSchema).optional(),
  ]);
  return Object.fromEntries(schemas);
}

export const projectSchema = lazy(() =>
  z.object({
    version: z.literal([1, PROJECT_VERSION]),
    /** The character shown by default. */
    character: z.string().optional(),
    /** Globs, relative to the project's folder, of files that the search skips. */
    ignore: z.array(z.string()).optional(),
    characters: z.record(z.string(), characterSchema()).optional(),
    /** By path from the project's folder, with forward slashes. */
    files: z.record(z.string(), fileSchema).optional(),
    /** Where the folder is a Unity or Godot project: by the name that each character has there. */
    game: z.record(z.string(), gameSettingsSchema).optional(),
    textures: texturesSchema.optional(),
    /** Recorded, or opened on a page. `--course` takes their names. */
    courses: z.record(z.string(), whole(storedCourseSchema)).optional(),
    ...sectionsShape(),
    /** For each character. */
    budgets: budgetsSchema.optional(),
    /** By finding id: a reason for muting them all, or reasons by `file#clip`, clip, file or character, and there by fault. */
    mute: z.record(z.string(), reasonOr(reasonOr(reasonSchema, "fault"), "clip")).optional(),
  }),
);

export type Project = z.infer<ReturnType<typeof projectSchema>>;
export type Budgets = z.infer<typeof budgetsSchema>;
export type Limit = z.infer<typeof limitSchema>;
export type ClipOverride = z.infer<typeof clipSchema>;
