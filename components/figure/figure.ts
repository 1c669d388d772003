// A figure is a chart or a table that a page shows and a note can show too. Each page's folder declares its own.

import { PlugPoint } from "../../core/plug-point.ts";
import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Store } from "../state/store.ts";

/** What a cell holds to, whatever is chosen in the top bar. */
export interface Pins {
  character?: string;
  /** A role, a clip's name, or its file and name. */
  clip?: string;
  course?: string;
  /** The character's object in the game, and what its fix keeps. */
  object?: string;
  keep?: Keep | "none";
}

export interface Figure<Options = object> {
  kind: "chart" | "table";
  title: string;
  /** What it shows, and so what a cell that is made of it holds to. */
  of: "project" | "character" | "clip" | "course" | "game";
  /** The store has the pinned character, course and game object as its choices. */
  make(store: Store, options: Pins & Partial<Options>): HTMLElement;
}

/** By the names that notes call them. Users' notes depend on those. */
export type Figures = Record<string, Figure<never>>;

export interface FeatureFigures {
  figures: Figures;
  /** The control for one of the feature's parameters; undefined for any other key. */
  control?(store: Store, key: string): HTMLElement | undefined;
}

/** Each is fetched only when a note asks for a name that the clip workflow lacks. */
export const FEATURE_FIGURES = new PlugPoint<() => Promise<FeatureFigures>>("figures for notes");
