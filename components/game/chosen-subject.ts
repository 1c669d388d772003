import { type GameSubject, pickGameSubject } from "../../project/game/game-subject.ts";
import type { Store } from "../state/store.ts";

/** The game's character that was last chosen, unless another model has been since. */
export function chosenSubject({ character, choices, site }: Store, subjects: GameSubject[]): GameSubject | undefined {
  const suits = ({ owner }: GameSubject): boolean => !owner || owner === character?.original;
  return pickGameSubject(subjects.filter(suits), character, choices.gameCharacter ?? site?.character) ?? subjects[0];
}

export function chooseSubject(store: Store, { name, owner }: GameSubject): void {
  store.choose({ gameCharacter: name, ...(owner && { character: owner.name }) });
}
