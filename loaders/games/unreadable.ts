// Why one of a game's files is not read, for the causes that both engines share.

import { InputError } from "../../core/errors.ts";
import type { Place } from "../../locomotion/game/formula.ts";
import type { GameMessage } from "../../locomotion/game/game.ts";
import { type Limit, overLimit } from "../scene/limits.ts";
import type { GameFolder, Source } from "./source.ts";

type Where = Partial<Place> & { file: string };

/** Files are parsed only as far as they are needed, so a fault in one may be met at any depth. */
export class Unreadable extends InputError {
  readonly said: GameMessage;

  constructor(where: Where, text: string) {
    super(`${where.file}: ${text}`);
    this.said = { kind: "unsupported", ...where, text };
  }
}

/** What `read` gives, or why it could not. */
export async function orWhyNot<T>(read: () => T | Promise<T>): Promise<T | GameMessage> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Unreadable) return error.said;
    throw error;
  }
}

export function checkGameLimit(limit: Limit, amount: number, file: string): void {
  const text = overLimit(limit, amount);
  if (text) throw new Unreadable({ file }, text);
}

/** Why a file that is there has no content, if it has none. `head` is its start, or null where it was not read. */
export function emptinessOf(folder: GameFolder, file: string, head: string | null): GameMessage | null {
  const refusal = head === null && folder.refusals?.get(file);
  if (refusal) return { kind: "unsupported", file, text: refusal };
  // A crash while saving leaves a file of zeros.
  if (!head || !/[^\0]/.test(head))
    return { kind: "missing", file, text: "It is empty or cannot be opened. Restore it from version control." };
  if (!head.startsWith("version https://git-lfs")) return null;
  return { kind: "lfs", file, text: 'It is a Git LFS pointer, not the file itself. Run "git lfs pull".' };
}

export type Damage = [sign: RegExp, text: string];

/** What merging or saving leaves in any text file, which would be misread. */
const DAMAGE: Damage[] = [
  [/^<<<<<<< /m, "It has an unresolved merge conflict, so the engine cannot load it either. Finish the merge."],
  [/^[^\r\n]*\r+[^\r\n]+\r+[^\r\n]/, "Its lines end in a carriage return alone. Save it with LF or CRLF line ends."],
  [/^\0?(?:[^\0]\0){4}/, "It is UTF-16 without a byte order mark. Save it as UTF-8."],
];

export function damageOf(source: Source, more: Damage[] = []): GameMessage | null {
  for (const [sign, text] of [...DAMAGE, ...more]) {
    const at = source.text.search(sign);
    if (at >= 0) return { kind: "unsupported", ...source.placeAt(at), text };
  }
  return null;
}
