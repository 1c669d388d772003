// The Game page's figures as rows. Unlike `setup`, which is the game as it stands, they follow the game's sliders.

import type { MatchSlide } from "../../locomotion/game/study/slides.ts";
import { gameChangesTable } from "../../tables/changes.ts";
import { type Table, tableOf } from "../../tables/table.ts";
import { studyOf } from "../game/figures.ts";
import { watch } from "../reactive.ts";
import type { Store } from "../state/store.ts";

const PACE_COLUMNS = {
  pace: "text",
  speed_mps: "number",
  carried_mps: "number",
  slide_mps: "number",
  after_speed_mps: "number",
  after_carried_mps: "number",
  after_slide_mps: "number",
} as const;

/** Once the present values have been worked out. Both are empty where there is no game to play. */
export async function gameTables(store: Store): Promise<Record<"game_paces" | "game_changes", Table>> {
  const study = studyOf(store);
  const { loaded, proposal, comparison } = study;
  const settled = (): true | undefined => (loaded.pending || proposal.pending || comparison.pending ? undefined : true);
  for await (const _ of watch(settled)) break;
  const { before, after } = (loaded.value?.set && comparison.value) || {};
  const speeds = (prefix: string, match?: MatchSlide) =>
    match?.gaps.length === 0 && {
      [`${prefix}speed_mps`]: match.ground.speed,
      [`${prefix}carried_mps`]: match.carried.speed,
      [`${prefix}slide_mps`]: match.slide,
    };
  const paces = (before?.matches ?? []).map((match) => {
    const changed = after?.matches.find(({ label }) => label === match.label);
    return { pace: match.label, ...speeds("", match), ...speeds("after_", changed) };
  });
  return { game_paces: tableOf(PACE_COLUMNS, paces), game_changes: gameChangesTable(study.differences) };
}
