import { type BeforeAfter, valueListing, type Work } from "./before-after.ts";
import { say, type Text } from "./text.ts";

const UNSEEN: Work = { lead: say`Only the clips that could be read were looked at.`, tasks: [] };
const UNPLAYED: Work = { lead: say`Its speed, responsiveness and jump could not be compared.`, tasks: [] };

/** For a character that cannot be played. `cause` follows "since", and `next` says what to do. */
export const nothingToCompare = (name: string, cause: string, next: Text): BeforeAfter => ({
  name,
  titles: ["Before", "After"],
  differs: false,
  summary: [say`The slide of ${name} cannot be worked out, since ${cause}.`, say`No change is proposed.`, next],
  paces: [],
  segments: [],
  scene: null,
  values: valueListing([]),
  work: { programmer: { lead: next, tasks: [] }, animator: UNSEEN, designer: UNPLAYED },
});
