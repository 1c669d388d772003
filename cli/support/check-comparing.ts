import { UsageError } from "../../core/errors.ts";
import { listed } from "../../core/format.ts";
import { checkAgainst, GAME } from "../../exporters/before-after/against.ts";
import { triedFor, withRelatives } from "../../project/game/game-fix.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import { tell } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import { publishedGame } from "../publish/game.ts";
import { tellLeftOut } from "./fix-messages.ts";
import type { Workspace } from "./workspace.ts";

/** Throws where a report's flags ask for a comparison that cannot be made, and says what a game's leaves out. */
export function checkComparing(workspace: Workspace, characters: readonly Character[], call: Call): void {
  const { library, project } = workspace;
  const { against, keep, tried } = call;
  const names = characters.map(({ name }) => name);
  if (against !== undefined) checkAgainst(against, project, names, Boolean(library.game));
  if (!library.game || (against ?? GAME) !== GAME) {
    if (keep || tried)
      throw new UsageError(
        `${keep ? "--keep" : "--tried"} is for comparing a Unity or Godot project with itself as it stands.`,
      );
    return;
  }
  const all = gameSubjects(library, project);
  const published = publishedGame(workspace, call, characters)?.characters ?? [];
  const chosen = all.filter(({ name }) => published.some((each) => each.name === name));
  const saved = Object.keys(triedFor(project, chosen)).length;
  if (saved > 0 && !tried) tellLeftOut(saved);
  const others = withRelatives(chosen, all).filter((each) => !chosen.includes(each));
  if (others.length > 0)
    tell(
      `warning: some of the game's numbers also serve ${listed(others.map(({ name }) => name))}, and a report without ${others.length > 1 ? "them" : "it"} does not allow for that. Add ${others.length > 1 ? "them" : "it"} with --character to get the changes that fix makes.`,
    );
}
