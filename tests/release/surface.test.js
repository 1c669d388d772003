import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { surface } from "./surface.js";

const released = readFileSync(new URL("./surface.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);
const present = surface();

test("all that was released is still there", () => {
  const gone = released.filter((line) => !present.includes(line));
  expect(gone, "Users' programs name these. Put them back, and leave surface.txt as it is.").toEqual([]);
});

test("all that is there is on record", () => {
  const added = present.filter((line) => !released.includes(line));
  expect(added, "Add these lines to surface.txt.").toEqual([]);
});
