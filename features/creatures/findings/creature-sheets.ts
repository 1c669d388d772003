import { counted, listed, percent } from "../../../core/format.ts";
import type { Evidence } from "../../../findings/survey/finding.ts";
import { type Draft, type Rule, warnIf } from "../../../findings/survey/rule.ts";
import type { Creature, Face, Sheet } from "../boxes/creature.ts";

const MOST_BARS = 24;

const sizeOf = ([width, height]: readonly number[]): string => `${width}×${height}`;

/** Checks how a box model lies on its sheets. */
const inSheets =
  (find: (creature: Creature) => (Draft | null)[]): Rule["check"] =>
  ({ character: { body } }) =>
    (body.creature ? find(body.creature) : []).flatMap((draft) => (draft ? { ...draft, file: body.file } : []));

export const textureSize: Rule = {
  id: "texture-size",
  topic: "Box creatures",
  rank: 80,
  help: "`texture_size` is not the PNG's size. `info` where the PNG is the same shape at another resolution, and nothing if that PNG is a resource pack's.",
  check: inSheets(({ sheets }) => sheets.map(wrongSize)),
};

export const faceOffCanvas: Rule = {
  id: "face-off-canvas",
  topic: "Box creatures",
  rank: 90,
  help: "A rectangle runs outside `texture_size`.",
  check: inSheets((creature) => [offCanvas(creature)]),
};

export const emptyFace: Rule = {
  id: "empty-face",
  topic: "Box creatures",
  rank: 100,
  help: "No pixel of a face's rectangle is opaque. `info` where the sheet is embedded in a Blockbench project.",
  check: inSheets(({ faces, sheets }) => [empty(faces, sheets)]),
};

export const holesWithoutScissor: Rule = {
  id: "holes-without-scissor",
  topic: "Box creatures",
  rank: 110,
  help: "A face has transparent pixels, and `alpha_scissor` is off.",
  check: inSheets((creature) => [holes(creature)]),
};

function wrongSize({ name, step, size, pixels }: Sheet, index: number): Draft | null {
  const [across, down] = pixels.map((each, axis) => each / size[axis]);
  if (step === "placeholder" || step === "checker" || (across === 1 && down === 1)) return null;
  // Packs and Blockbench paint one canvas at any resolution, and a table's own PNG may be doing so too.
  if (across === down && (step === "pack" || step === "embedded")) return null;
  return {
    severity: warnIf(across !== down),
    about: String(index),
    title: "The stated texture size is not the PNG's",
    message: `Its "texture_size" is ${sizeOf(size)}, and ${name} is ${sizeOf(pixels)}. UVs are divided by the first, so ${across === down ? `a texel covers ${sizeOf([across, down])} pixels` : "every face takes its picture from the wrong place"}.`,
    fix: `Set "texture_size" to [${pixels.join(", ")}]${across === down ? ", unless the PNG is the same layout at another resolution" : ", the whole canvas, whatever part of it is painted"}.`,
    evidence: () => ({
      kind: "bars",
      x: "Size (pixels)",
      bars: ["width", "height"].flatMap((side, axis) => [
        { name: `stated ${side}`, value: size[axis], flagged: size[axis] !== pixels[axis] },
        { name: `PNG ${side}`, value: pixels[axis] },
      ]),
    }),
  };
}

function offCanvas({ faces: all, sheets }: Creature): Draft | null {
  const faces = all.filter((face) => face.offCanvas);
  if (faces.length === 0) return null;
  const [{ part, side, rect, sheet }] = faces;
  const { size } = sheets[sheet];
  const leftLimbs = size[0] === 2 * size[1] && faces.some(({ rect: [, y] }) => y >= size[1]);
  return {
    severity: "warning",
    about: partNames(faces),
    title: "Faces lie off the texture",
    message: `${counted(faces.length, "face")} of ${partsOf(faces)} ${faces.length > 1 ? "run" : "runs"} off the ${sizeOf(size)} canvas. The ${side} of "${part}" is ${sizeOf(rect.slice(2))} at (${rect[0]}, ${rect[1]}).`,
    fix: leftLimbs
      ? `Correct the "uv". A ${sizeOf(size)} texture has no regions for left limbs: give them the right ones' "uv", and set "mirror" to true.`
      : 'Correct the "uv", or "texture_size" if the canvas is larger.',
  };
}

function empty(all: readonly Face[], sheets: readonly Sheet[]): Draft | null {
  const faces = all.filter(({ opaque, offCanvas }) => opaque === 0 && !offCanvas);
  if (faces.length === 0) return null;
  const boxOf = ({ part, box }: Face): string => `${box} ${part}`;
  const painted = new Set(all.filter(({ opaque }) => opaque !== 0).map(boxOf));
  const lost = faces.filter((face) => !painted.has(boxOf(face)));
  const sharesBox = (face: Face): boolean => faces.some((each) => boxOf(each) === boxOf(face));
  const [{ part, side, rect }] = lost.length > 0 ? lost : faces;
  return {
    // Art inside a model was painted on that model, so its blanks are seldom a wrong offset.
    severity: warnIf(faces.some(({ sheet }) => sheets[sheet].step !== "embedded")),
    about: partNames(faces),
    title: "Faces have nothing painted on them",
    message: `${counted(faces.length, "face")} of ${partsOf(faces)} ${faces.length > 1 ? "are" : "is"} empty in the texture, such as the ${side} of "${part}" at (${rect[0]}, ${rect[1]}).${lost.length > 0 ? ` A whole box of ${partsOf(lost)} is.` : ""}`,
    fix: `Check the box's "uv" against the texture on the Creatures page. If the face is meant to be open, mute this.`,
    evidence: () => coverage(all.filter(sharesBox), faces),
  };
}

function holes({ faces: all, sheets }: Creature): Draft | null {
  const faces = all.filter(
    ({ sheet, opaque, offCanvas }) => !sheets[sheet].cutout && !offCanvas && opaque && opaque < 1,
  );
  if (faces.length === 0) return null;
  const [worst] = faces.toSorted((a, b) => Number(a.opaque) - Number(b.opaque));
  return {
    severity: "warning",
    about: partNames(faces),
    title: "Holes in the texture are drawn solid",
    message: `${counted(faces.length, "face")} of ${partsOf(faces)} ${faces.length > 1 ? "have" : "has"} transparent pixels, and "alpha_scissor" is off, so those are drawn solid. The ${worst.side} of "${worst.part}" is ${percent(Number(worst.opaque))} opaque.`,
    fix: 'Set "alpha_scissor" to true if the holes are meant. If not, the "uv" is probably off by a few texels.',
    evidence: () => coverage(faces, faces),
  };
}

const partNames = (faces: readonly Face[]): string[] => [...new Set(faces.map(({ part }) => part))];

const partsOf = (faces: readonly Face[]): string => listed(partNames(faces).map((part) => `"${part}"`));

function coverage(faces: readonly Face[], flagged: readonly Face[]): Evidence {
  const bars = faces.slice(0, MOST_BARS).map((face) => ({
    name: `${face.part}${face.box > 0 ? ` ${face.box + 1}` : ""}: ${face.side}`,
    value: 100 * (face.opaque ?? 0),
    flagged: flagged.includes(face),
  }));
  return { kind: "bars", x: "Opaque fraction of the face (%)", bars };
}
