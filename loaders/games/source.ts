import { bisectRight } from "d3-array";
import { lazy } from "../../core/memo.ts";
import type { Literal, Place } from "../../locomotion/game/formula.ts";
import type { GameMessage } from "../../locomotion/game/game.ts";

/** A game's files, by their paths from its folder. */
export interface GameFolder {
  /** All but the engine's caches and what the project file ignores. */
  files: readonly string[];
  /** null where it cannot be read. With `bytes`, only so many from its start. */
  read(file: string, bytes?: number): Promise<Uint8Array | null>;
  /** Why `read` gave null, for the files that are over a limit. */
  refusals?: ReadonlyMap<string, string>;
}

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** undefined unless it is a number that an engine's 32-bit float can hold. */
export const numberOf = (text: string): number | undefined =>
  NUMBER.test(text) && Number.isFinite(Math.fround(Number(text))) ? Number(text) : undefined;

/** The text of one of a game's files, which knows where its numbers are. */
export class Source {
  private readonly lineStarts = lazy(() => [0, ...[...this.text.matchAll(/\n/g)].map(({ index }) => index + 1)]);
  private readonly said = new Set<string>();

  constructor(
    readonly file: string,
    readonly text: string,
    /** Takes what is found amiss as its parts are read. */
    private readonly messages: GameMessage[] = [],
  ) {}

  /** Each thing is said once of a file. */
  warn(offset: number, text: string): void {
    if (!this.said.has(text)) this.messages.push({ kind: "unsupported", ...this.placeAt(offset), text });
    this.said.add(text);
  }

  placeAt(offset: number): Place {
    return { file: this.file, line: bisectRight(this.lineStarts(), offset) };
  }

  /** The number from `start` to `end`, with its sign and without any suffix. `object` and `field` tell it from the file's others. */
  literalAt(start: number, end: number, object: string, field: string): Literal {
    const [place, text] = [this.placeAt(start), this.text.slice(start, end)];
    const from = this.lineStarts()[place.line - 1];
    // Counted as `indexOf` would find them, overlaps included. That holds in any encoding, where an offset would not.
    let earlier = 0;
    for (let at = this.text.indexOf(text, from); at >= 0 && at < start; at = this.text.indexOf(text, at + 1)) earlier++;
    const value = Number(text.replaceAll("_", ""));
    return { ...place, id: `${this.file}#${object}#${field}`, object, field, value, text, earlier };
  }
}
