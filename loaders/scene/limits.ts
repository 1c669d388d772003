// How much of each kind of input is read. All are far above real use, and are checked before the work that they would
// cause. `npm run docs` puts them in docs/limits.md.

import { InputError } from "../../core/errors.ts";

const MB = 2 ** 20;

interface Declared {
  /** For the docs. */
  label: string;
  most: number;
  /** What is counted. For bytes, the verb before the size. */
  what: string;
  advice: string;
}

const limit = (label: string, most: number, what: string, advice: string): Declared => ({ label, most, what, advice });

const LEAVE_OUT = 'Split it up, or add it to "ignore" in gaitbench.json.';
const RECORD = "Judge this character from a recording.";
const SHORTER = "Record a shorter run.";

/** By the docs' headings. */
export const LIMIT_GROUPS = {
  "Clips and models": {
    fileBytes: limit("file size", 500 * MB, "is", "Export it without embedded textures, or in several files."),
    unpackedBytes: limit("unpacked size", 1024 * MB, "unpacks to", "Export a lighter mesh, or fewer clips to a file."),
    nodes: limit("bones and nodes", 5000, "bones and nodes", "Export the character alone, with deforming bones only."),
    depth: limit("levels of nesting", 200, "levels of nesting", "The file is probably damaged; export it again."),
    frames: limit("frames in a clip", 500_000, "frames in one clip", "Export it in shorter takes."),
    samples: limit("frames × bones in a file", 40e6, "frames × bones", "Export shorter takes, or fewer to a file."),
  },
  Games: {
    gameFileBytes: limit("file size", 500 * MB, "is", LEAVE_OUT),
    gameBytes: limit(
      "size of all the files that are read whole",
      4096 * MB,
      "brings the game's files to",
      'Add the folders that hold no character to "ignore" in gaitbench.json.',
    ),
    instances: limit(
      "prefab instances in a Unity scene, with those inside them",
      500_000,
      "prefab instances",
      LEAVE_OUT,
    ),
    sceneNodes: limit("nodes in a Godot scene, without instanced scenery", 200_000, "nodes", LEAVE_OUT),
    characters: limit("animated characters in a scene", 5000, "characters", LEAVE_OUT),
    gameDepth: limit(
      "levels of parents, instances, sub-machines or blends, and conditions on a transition",
      200,
      "levels of nesting",
      "It is probably damaged; restore it from version control.",
    ),
    objectCharacters: limit(
      "text of one Unity object, in characters other than spaces",
      5_000_000,
      "characters in one object",
      "That object's values are left out.",
    ),
    graphNodes: limit("states, blends and clips in a controller or tree", 10_000, "states, blends and clips", RECORD),
    transitions: limit("transitions, with sub-machines made flat", 200_000, "ways between its states", RECORD),
    blendPoints: limit("motions in one blend", 256, "motions in one blend", RECORD),
    assetValues: limit(
      "values in the assets that one script's field leads to",
      50_000,
      "values behind one script's field",
      "The rest are left out.",
    ),
    scriptCharacters: limit("text of a script, in characters", 500_000, "characters", "It is left out."),
    lineCharacters: limit("text of one of its lines", 10_000, "characters in one line", "It is left out."),
    scriptSteps: limit("steps to follow a character's scripts", 6_000_000, "steps", RECORD),
  },
  "Recordings and courses": {
    recordingBytes: limit("file size", 500 * MB, "is", SHORTER),
    recordingFrames: limit("frames", 1_000_000, "frames", SHORTER),
    recordingRate: limit("frames in any one second", 10_000, "frames in one second", "Give time_s in seconds."),
    recordingJoints: limit("joints", 5000, "joints", "Record one character."),
    recordingSegments: limit("named segments", 10_000, "segments", "Name stretches of the run, and not its frames."),
    courseSeconds: limit("seconds in a course", 3600, "seconds of input", "Split it into several courses."),
  },
};

type Groups = typeof LIMIT_GROUPS;
export type Limit = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];

export const LIMITS: Record<Limit, Declared> = Object.assign({}, ...Object.values(LIMIT_GROUPS));

export function amountText(limit: Limit, amount: number): string {
  const isSize = limit.endsWith("Bytes");
  return Math.ceil(isSize ? amount / MB : amount).toLocaleString("en") + (isSize ? " MB" : "");
}

/** The message for an amount that is over a limit, or else null. */
export function overLimit(limit: Limit, amount: number): string | null {
  const { most, what, advice } = LIMITS[limit];
  if (amount <= most) return null;
  const found = limit.endsWith("Bytes")
    ? `${what} ${amountText(limit, amount)}`
    : `has ${amountText(limit, amount)} ${what}`;
  return `It ${found}, over the limit of ${amountText(limit, most)}. ${advice}`;
}

export function checkLimit(limit: Limit, amount: number): void {
  const message = overLimit(limit, amount);
  if (message) throw new InputError(message);
}
