import { type BeforeAfter, NO_WORK, valueListing } from "./before-after.ts";
import { say, type Text } from "./text.ts";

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
  work: { programmer: NO_WORK, animator: NO_WORK, designer: NO_WORK },
});
