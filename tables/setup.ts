import { type ClipUse, clipUses, cruising } from "../locomotion/game/clip-uses.ts";
import { evaluate, type Situation, termsOf } from "../locomotion/game/formula.ts";
import type { Settings } from "../locomotion/parameters/parameters.ts";
import { round } from "../math/numbers.ts";
import type { GameSubject } from "../project/game/game-subject.ts";
import type { Character } from "../project/library/character.ts";
import { clipRow } from "./clips.ts";
import { type Row, type Table, tableOf } from "./table.ts";

const SETUP_COLUMNS = {
  engine: "text",
  file: "text",
  state: "text",
  clip: "text",
  clip_file: "text",
  x: "number",
  y: "number",
  time_scale: "number",
  speed_mps: "number",
  blend: "text",
  character: "text",
  line: "integer",
} as const;

/** A row for each clip in a state or a blend. Characters that would give the same row share it, under the first's name. */
export function setupTable(subjects: readonly GameSubject[], settingsOf: (owner: Character) => Settings): Table {
  const rows = subjects.flatMap((subject) => {
    const { character, owner } = subject;
    const now = cruising(character, character.movement.paces[0]?.name ?? "walk");
    return clipUses(character.graph).map((use) => setupRow(subject, use, now, owner ? settingsOf(owner) : {}));
  });
  const table = tableOf(SETUP_COLUMNS, rows);
  const firsts = new Map<string, Row[string]>();
  const isFirst = ({ character, ...rest }: Row): boolean => {
    const key = JSON.stringify(rest);
    return (firsts.get(key) ?? firsts.set(key, character).get(key)) === character;
  };
  return { ...table, rows: table.rows.filter(isFirst) };
}

function setupRow(subject: GameSubject, use: ClipUse, now: Situation, settings: Settings): Row {
  const { node, state, blend, point, blends, timeScales } = use;
  const { engine, name, character, owner, factor, questions } = subject;
  const asset = subject.assetOf(node.clip);
  const measured = owner && asset && clipRow(owner, asset, settings);
  const stretch =
    node.length === undefined || !measured?.duration_s ? 1 : measured.duration_s / evaluate(node.length, now);
  const timeScale = timeScales.reduce<number>((product, scale) => product * evaluate(scale, now), stretch);
  const asked = questions.flatMap((question) => (question.kind === "feed" ? question.parameter : []));
  const known = !timeScales.flatMap(termsOf).some((term) => "parameter" in term && asked.includes(term.parameter));
  const speed = measured?.speed_mps ?? null;
  const placed = blend?.method === "direct" ? undefined : point;
  return {
    engine,
    file: character.graphFile,
    state,
    clip: node.clip.name,
    clip_file: node.clip.file,
    x: placed ? evaluate(placed.x, now) : null,
    y: placed?.y === undefined ? null : evaluate(placed.y, now),
    time_scale: known ? timeScale : null,
    speed_mps: asset && known && speed !== null ? speed * asset.scale * factor * Math.abs(timeScale) : null,
    blend: blends.map((each) => placeIn(each, now)).join(" / ") || null,
    character: name,
    line: node.place?.line ?? null,
  };
}

/** "Speed = 2", or "X, Y = 0, 1". */
function placeIn({ blend, point }: ClipUse["blends"][number], now: Situation): string {
  const axes = [blend.x, blend.y ?? 0].flatMap(termsOf).flatMap((term) => ("parameter" in term ? term.parameter : []));
  const at = [point.x, point.y].flatMap((each) => (each === undefined ? [] : round(evaluate(each, now), 4)));
  return `${[...new Set(axes)].join(", ") || blend.name} = ${at.join(", ")}`;
}
