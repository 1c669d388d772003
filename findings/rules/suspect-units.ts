import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { inEngine } from "../survey/engine-advice.ts";
import { filesAlike } from "../survey/files-alike.ts";
import { type Rule, type Said, warnIf } from "../survey/rule.ts";
import { length } from "../survey/words.ts";

/** Metres tall. Outside the first a character is unusual, and outside the second more likely a slip than a design. */
const USUAL = { biped: [0.5, 3], other: [0.1, 4] };
const LIKELY = [0.25, 10];
/** A clip's file that is this many times the size of the character's has another unit, and not just other proportions. */
export const OTHER_UNIT = 2;
const ADULT = 1.75;

const SETTINGS = {
  unity: "the scale is Scale Factor, on the file's Model tab",
  godot: "the scale is Root Scale, in the Import dock",
};

export const suspectUnits: Rule = {
  id: "suspect-units",
  shared: true,
  topic: "Files",
  rank: 60,
  ofCharacter: true,
  help: "The file's unit gives an impossible size, the character is over 10 m tall (or a biped under 0.25 m), or a clip's skeleton is twice or half the character's. `info` where the file states no unit, or a biped is outside 0.5 to 3 m. The character's `height` settles it, or for one file its `metresPerUnit`.",
  check: (survey) => {
    const { files, body } = survey.character;
    return filesAlike(files, (file) => doubtOf(file, body)).map(([file, said]) => ({
      title: "Its size or units may be wrong",
      ...said,
      fix: said.fix + (said.about === "unstated" ? "" : inEngine(survey, SETTINGS)),
      evidence: () => ({
        kind: "bars",
        x: "Height (m)",
        bars: [
          { name: file.file, value: file.rig.height, flagged: true },
          file === body ? { name: "an adult", value: ADULT } : { name: body.file, value: body.rig.height },
        ],
      }),
    }));
  },
};

function doubtOf(file: BakedFile, body: BakedFile): Said | null {
  const { unit } = file.guesses;
  const { height, legLength, legs } = file.rig;
  // A box model is built to the size that it has in its game.
  if (unit.overridden || file.standalone) return null;
  // The character's height settles its own file, and every other that was read in the same unit at about its size.
  const ratio = legLength / body.rig.legLength;
  const agrees = Math.max(ratio, 1 / ratio) < OTHER_UNIT;
  const asBody = agrees && unit.value === body.guesses.unit.value;
  if (asBody && body.resized) return null;
  const confirm = asBody
    ? 'give the character its true height, on the Overview or as "height" in gaitbench.json'
    : 'set "metresPerUnit" for the file in gaitbench.json';
  if (unit.doubt) {
    const taken = `One unit is taken to be ${Number(unit.value.toPrecision(3))} m`;
    return unit.doubt === "unstated"
      ? {
          severity: "info",
          about: "unstated",
          message: `The file states no unit. ${taken}, which is a guess, and every length and speed rests on it.`,
          fix: `To be sure of it, ${confirm}.`,
        }
      : {
          severity: "warning",
          about: unit.doubt,
          message: `By the unit that the file states, the character is far too ${unit.doubt}, and an engine will import it so. ${taken}, which is a guess.`,
          fix: `Export it again with its scale applied and the right unit, or ${confirm}.`,
        };
  }
  const fix = `Export it again at the right scale. If the size is meant, mute this or ${confirm}.`;
  if (file !== body) {
    if (agrees) return null;
    const message = `Its skeleton is ${Number(ratio.toPrecision(2))} times the size of the one in ${body.file}.`;
    return { severity: "warning", about: "ratio", message, fix };
  }
  const [least, most] = legs.length === 2 ? USUAL.biped : USUAL.other;
  if (height >= least && height <= most) return null;
  const message = `The character is ${length(height)} tall, and its speeds are in proportion to that.`;
  return {
    severity: warnIf(height > LIKELY[1] || (legs.length === 2 && height < LIKELY[0])),
    about: "height",
    message,
    fix,
  };
}
