import { fenced } from "../../project/notes/quoting.ts";

export interface Snippet {
  label: string;
  text: string;
  /** Whether only a game's note has a use for it. */
  game?: true;
}

const js = (code: string): string => fenced("js", code);

/** What the editor's Insert menu types. Each works as it is. */
export const SNIPPETS: Snippet[] = [
  { label: "The game's sliders", text: js("gameSliders()"), game: true },
  { label: "The game, before and after", text: js("gameStage()"), game: true },
  { label: "The game's slide at each pace", text: js('showTable("game-paces")'), game: true },
  { label: "Sliders", text: js('slider("turn.time", "feet.lock")') },
  { label: "The character on the course", text: js("stage()") },
  { label: "The character playing a clip", text: js('stage("walk")') },
  { label: "A chart of the course", text: js('chart("slide")') },
  { label: "A chart of a clip", text: js('chart("foot-height", "walk")') },
  { label: "A table", text: js('showTable("segments")') },
  { label: "A query", text: fenced("sql", "SELECT segment, slide_mps FROM segments ORDER BY slide_mps DESC") },
  {
    label: "A query as a chart",
    text: fenced("sql chart", "SELECT clip, speed_mps FROM character_clips WHERE speed_mps > 0"),
  },
  {
    label: "A figure in a sentence",
    text: `${fenced("sql id=[worst]", "SELECT segment, slide_mps FROM segments ORDER BY slide_mps DESC NULLS LAST")}
It slides most in \${worst.segment}, at \${worst.slide_mps.toFixed(2)} m/s.\n`,
  },
];
