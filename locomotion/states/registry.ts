import type { RoleRule } from "../../analysis/roles/roles.ts";
import * as states from "./index.ts";

type Definitions = (typeof states)[keyof typeof states];
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type Merged<Union> = { [Key in KeysOf<Union>]: Union extends Record<Key, infer Value> ? Value : never };

/** By rising priority. */
export const STATES = Object.entries(states)
  .map(([name, definition]) => ({ name, ...definition }))
  .sort((a, b) => a.priority - b.priority || (a.name < b.name ? -1 : 1));

/** A slot that a character's clip can fill. */
export type Role = KeysOf<Definitions["roles"]>;

export const ROLE_RULES: Record<Role, RoleRule> = Object.assign({}, ...STATES.map(({ roles }) => roles));

export const ROLES = Object.keys(ROLE_RULES) as Role[];

export const STATE_PARAMETERS: Merged<Definitions["parameters"]> = Object.assign(
  {},
  ...STATES.map(({ parameters }) => parameters),
);
