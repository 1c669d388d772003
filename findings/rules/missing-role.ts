import { groups } from "d3-array";
import { listed } from "../../core/format.ts";
import { valueAt } from "../../project/file/edit.ts";
import { muteReason } from "../survey/mute.ts";
import { type Rule, warnIf } from "../survey/rule.ts";

/** A controller needs the first three. Many games have no jump. */
const NEEDED = ["idle", "walk", "run", "jump"] as const;

const FALLBACKS = {
  idle: "the idle is made from the walk's average pose",
  walk: "the run is used for walking",
  run: "the walk is used for running",
  jump: "the jump is a procedural hop",
};

const either = (roles: string[]): string => listed(roles).replace(" and ", " or ");

export const missingRole: Rule = {
  id: "missing-role",
  topic: "The moveset",
  rank: 270,
  ofController: true,
  help: "There is no idle, walk or run. `info` for the jump, or for a lone clip. A role set to `null` is not missed.",
  check: ({ character, project, moveset }) => {
    const roles = character.roles();
    // A creature table has no way to hold a jump.
    const filled = (role: (typeof NEEDED)[number]): boolean =>
      Boolean(roles[role] ?? (role === "jump" && (roles["jump-start"] ?? roles.fall ?? character.puppet)));
    const unfilled = NEEDED.filter(
      (role) => !filled(role) && valueAt(project, ["characters", character.name, "roles", role]) !== null,
    );
    const place = { id: missingRole.id, character: character.name, file: null, clip: null };
    // A role whose lack is muted is not told of again with one that goes missing later.
    const apart = groups(unfilled, (role) => muteReason(project, { ...place, keys: [[character.name, role]] }));
    return apart.map(([, missing]) => ({
      about: missing,
      // One clip by itself is not a pack, and is not expected to fill them.
      severity: warnIf(missing[0] !== "jump" && character.assets.length !== 1),
      title: `No ${either(missing)} clip`,
      message: `${character.name} has no ${either(missing)} clip, so ${moveset ? listed(missing.map((role) => FALLBACKS[role])) : "it cannot be driven"}.`,
      fix: `Add ${missing.length > 1 ? "them" : "one"}, or pick the clip under Roles on the Overview ("roles" in gaitbench.json). Pick none there if none is wanted.`,
      evidence: () => ({
        kind: "bars",
        x: "Length of the clip in each role (s)",
        bars: NEEDED.map((role) => ({
          name: role,
          value: roles[role]?.summary().clip.duration ?? 0,
          flagged: missing.includes(role),
        })),
      }),
    }));
  },
};
