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

// `npm run surface` adds what is new to the record, and never takes a line out.
test("all that is there is on record", async () => {
  const record = [...new Set([...released, ...present])].sort();
  await expect(`${record.join("\n")}\n`).toMatchFileSnapshot("./surface.txt", "Run `npm run surface`.");
});
