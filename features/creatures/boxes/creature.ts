/** Where a sheet came from. The first five are the steps of a table's look-up, in order. */
export const SHEET_STEPS = {
  beside: "beside the table",
  skins: "in the skins folder",
  pack: "in a resource pack",
  placeholder: "a generated placeholder",
  checker: "not found, so a checker",
  embedded: "inside the model",
} as const;

export type SheetStep = keyof typeof SHEET_STEPS;

/** One texture of a box model. */
export interface Sheet {
  /** As the model calls it. */
  name: string;
  step: SheetStep;
  /** The file or the pack that it was read from; null for one that was generated or embedded. */
  path: string | null;
  /** The canvas that UVs are divided by, in texels. */
  size: [width: number, height: number];
  /** The image's own size. */
  pixels: [width: number, height: number];
  /** Whether the surface is alpha-tested and two-sided. */
  cutout: boolean;
  /** The image that may be published, which the baked mesh wears. It is empty in a report without meshes. */
  png: Uint8Array;
  /** Art from a resource pack. The workbench shows it in place of `png`, which is then the next step's image. */
  packPng?: Uint8Array;
}

/** One face's rectangle on its sheet. */
export interface Face {
  part: string;
  /** Its box's place within the part, from 0. */
  box: number;
  /** `top`, `bottom`, `right`, `front`, `left` or `back`. */
  side: string;
  sheet: number;
  /** In texels, from the top left. */
  rect: [x: number, y: number, width: number, height: number];
  offCanvas: boolean;
  /** The fraction of its pixels that are opaque; null on a generated sheet, or wholly off the canvas. */
  opaque: number | null;
}

/** What a part is like at rest, for the findings. */
export interface PartFacts {
  name: string;
  /** As written, so perhaps no role that we know. */
  role: string;
  /** Metres from the floor to the lowest point of it and all that hangs from it; null if that has no boxes. */
  bottom: number | null;
  /** Whether a part above it has the same role, as a shin's thigh does. */
  nested: boolean;
  /** Degrees by which its boxes lie ahead of its pivot: 90 is straight ahead, and −90 straight behind. */
  reach: number;
}

/** What a box model says of itself, beyond the skeleton, mesh and clips that any character has. */
export interface Creature {
  id: string;
  /** Metres to a texel. */
  texel: number;
  sheets: Sheet[];
  faces: Face[];
  parts: PartFacts[];
}

/** The image to show, which is pack art where the bake still holds that. */
export const shownImage = ({ png, packPng }: Sheet): Uint8Array => packPng ?? png;

/** The name of the material that wears a creature's nth sheet. */
export const materialName = (sheet: number): string => `sheet ${sheet + 1}`;

export const packArtOf = (creature: Creature | undefined, material: string): Uint8Array | undefined =>
  creature?.sheets.find((_, i) => materialName(i) === material)?.packPng;

declare module "../../../loaders/bake/baked-file.ts" {
  interface BakedFile {
    /** Present for a box model. */
    creature?: Creature;
  }
}
