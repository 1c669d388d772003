import { PlugPoint } from "../../core/plug-point.ts";
import type { Store } from "../state/store.ts";

export interface ParameterGroup {
  /** The first word of its keys, or their `group`. */
  name: string;
  title: string;
  /** Whether it goes above the controller's own groups. */
  leads?: true;
  /** Adds to the group's fieldset, once that holds its controls. */
  extend?(fieldset: HTMLElement, store: Store): void;
}

export const FEATURE_GROUPS = new PlugPoint<ParameterGroup>("parameter groups");
