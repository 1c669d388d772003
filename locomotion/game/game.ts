// A user's game, as far as it bears on foot slide. `loaders/games/` reads one. It is plain data.

import type { Formula, Place } from "./formula.ts";
import type { GraphNode } from "./graph.ts";
import type { Movement } from "./movement.ts";

export type Engine = "unity" | "godot";

/** Something that the user should know: what could not be read and why, or a value that a script overwrites. */
export interface GameMessage extends Partial<Place> {
  kind: "missing" | "lfs" | "binary" | "unsupported" | "overwritten";
  text: string;
}

/** How the engine imports a model file. */
export interface ModelImport {
  /** What it multiplies the file's lengths by: Unity's Scale Factor, Godot's Root Scale. */
  scale: number;
  /** Whether that is after the file's own unit has been turned into metres. If not, a unit of the file is a metre. */
  fileUnits: boolean;
  /** Whether the engine retargets it to the proportions of the character that plays it, as Unity does a Humanoid. */
  retargeted: boolean;
  /** Keys a second that it samples the takes at, where it does not keep the file's own. */
  fps?: number;
}

/** One animated model with the scripts that move it. Instances that are set up alike are one. */
export interface GameCharacter {
  /** Its object's name. No two of a game have the same. */
  name: string;
  /** The scene or prefab whose values it has, and the others that give it the same. */
  scene: string;
  alsoIn: string[];
  /** The controller, or the scene or resource that holds the graph. */
  graphFile: string;
  /** The model file that its skeleton comes from; null where that is not known. It may be missing from the folder. */
  model: string | null;
  /** Of the model in the world, through all its parents. The import's scale is apart from that. */
  scale: number;
  /** Whether the clips move it. If not, its script does. */
  rootMotion: boolean;
  graph: GraphNode;
  /** The value of each of the graph's parameters until a script feeds it. */
  parameters: Record<string, Formula>;
  movement: Movement;
  /** Whether its scripts read the player's input. */
  player: boolean;
  messages: GameMessage[];
}

export interface Game {
  engine: Engine;
  /** The engine's, where the project says. */
  version: string | null;
  characters: GameCharacter[];
  /** By file, for each model that a character or one of its clips comes from. */
  imports: Record<string, ModelImport>;
  /** Set where a report has left some of its characters out. */
  partial?: true;
  /** Those that are about no one character. */
  messages: GameMessage[];
}
