import { computed, untracked } from "@preact/signals-core";
import { perKey } from "../../core/memo.ts";
import { COURSES } from "../../locomotion/course/course.ts";
import { courseNames } from "../../project/file/course-file.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import { html } from "../dom.ts";
import { failure } from "../figure/embed.ts";
import type { Pins } from "../figure/figure.ts";
import { unknown } from "../figure/subjects.ts";
import { follow } from "../reactive.ts";
import type { Choices } from "../state/choices.ts";
import { Store } from "../state/store.ts";

/** A note is a page, and so has one store. */
export const store = new Store();

const KEEPS = ["speeds", "clips", "none"];

const views = perKey((choices: string) => untracked(() => new Store(store, JSON.parse(choices))));

/** A clip's name may stand alone for the options. */
export const pinsIn = <Options extends Pins>(options: string | Options | undefined): Pins | Options =>
  typeof options === "string" ? { clip: options } : (options ?? {});

/**
 * The store whose choices are those pins; undefined until the project has loaded. That is the page's own wherever it
 * will do, so that cells share their runs and playheads. It follows the signals that it reads.
 */
export function storeFor({ course, object, keep, character = ownerOf(object) }: Pins): Store | Error | undefined {
  const { library, choices } = store;
  if (!library) return undefined;
  const names = library.characters.map(({ name }) => name);
  const name = names.find((each) => each.toLowerCase() === String(character).toLowerCase());
  if (character !== undefined && name === undefined) return unknown("character here", character, names);
  const courses = [...COURSES.map((each) => each.name), ...courseNames(store.project)];
  if (course !== undefined && !courses.includes(course)) return unknown("course here", course, courses);
  if (keep !== undefined && !KEEPS.includes(keep)) return unknown("kind of fix", keep, KEEPS);
  const differing: Choices = {
    character: name === store.character?.name ? undefined : name,
    course: course === store.course.name ? undefined : course,
    gameCharacter: object === (choices.gameCharacter ?? onlyObject()) ? undefined : object,
    keep:
      keep === (choices.keep === null ? "none" : (choices.keep ?? "speeds"))
        ? undefined
        : keep === "none"
          ? null
          : keep,
  };
  const key = JSON.stringify(differing);
  return key === "{}" ? store : views(key);
}

/** The character whose model that object of the game has. */
function ownerOf(object: string | undefined): string | undefined {
  if (object === undefined || !store.library) return undefined;
  const subjects = gameSubjects(store.library, store.editor.project.peek());
  return subjects.find(({ name }) => name.toLowerCase() === object.toLowerCase())?.owner?.name;
}

function onlyObject(): string | undefined {
  const { characters = [] } = store.library?.game ?? {};
  return characters.length === 1 ? characters[0].name : undefined;
}

/** A cell's element. It holds what `make` gives for the store with those pins, or the error. */
export function pinned(pins: Pins, make: (store: Store) => HTMLElement | Promise<HTMLElement>): HTMLElement {
  const element = html`<div class="gb-page gb-embed">`;
  const scope = computed(() => storeFor(pins));
  let turn = 0;
  follow(element, async () => {
    const [found, mine] = [scope.value, ++turn];
    if (!found) return;
    const content = found instanceof Error ? failure(found) : await untracked(async () => make(found)).catch(failure);
    if (mine === turn) element.replaceChildren(content);
  });
  return element;
}
