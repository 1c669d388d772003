import { Loader } from "../../../../components/loading/loader.ts";
import { lazy } from "../../../../core/memo.ts";
import table from "../../../../data/creatures/lizard.json" with { type: "bytes" };
import sheet from "../../../../data/creatures/lizard.png" with { type: "bytes" };
import type { Character } from "../../../../project/library/character.ts";

/** The demo's lizard, baked here as a dropped file would be, so that every project has a creature to show. */
export const demoLizard = lazy(async (): Promise<Character> => {
  const [loader, project, quiet] = [new Loader(), { version: 1 } as const, (): void => {}];
  const files = Object.entries({ "lizard.json": table, "lizard.png": sheet });
  await loader.drop(new Map(files.map(([name, bytes]) => [name, new Blob([bytes as BlobPart])])), project, quiet);
  for (;;) {
    const next = loader.select(project, "", {});
    if (typeof next === "function") await next(quiet);
    else if (next.character) return next.character;
    else throw new Error(`The lizard could not be baked: ${next.library.problems[0]?.message}`);
  }
});
