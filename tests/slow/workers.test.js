import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable } from "../../tables/tables.ts";
import { CORPUS } from "../support/characters.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const threads = vi.hoisted(() => ({ started: 0, endOn: null }));

vi.mock("node:worker_threads", async (original) => {
  const actual = await original();
  class Worker extends actual.Worker {
    constructor(...args) {
      super(...args);
      threads.started++;
    }

    postMessage(message) {
      if (threads.endOn?.(message)) this.terminate();
      else super.postMessage(message);
    }
  }
  return { ...actual, Worker };
});

afterEach(() => {
  vi.unstubAllEnvs();
  Object.assign(threads, { started: 0, endOn: null });
});

async function measureCold(folder, workers, cache = tempFolder()) {
  vi.stubEnv("XDG_CACHE_HOME", cache);
  vi.stubEnv("GAITBENCH_WORKERS", workers);
  const { library, bake } = await openProject(locate(folder));
  const subjects = library.characters.map((character) => ({ character, settings: {} }));
  return {
    problems: bake.problems,
    ...Object.fromEntries(TABLE_NAMES.map((name) => [name, bakedTable(name, subjects).rows])),
  };
}

test("workers give what one thread gives, with a cache or without, and a small folder starts none", async () => {
  const folder = copyDemo(tempFolder({ "broken.glb": "<!DOCTYPE html>" }));
  const serial = await measureCold(folder, "");
  expect([threads.started, serial.clips.length, serial.problems.length]).toEqual([0, 8, 1]);
  expect(await measureCold(folder, "3")).toEqual(serial);
  expect(threads.started).toBe(3);
  expect(await measureCold(folder, "2", tempFolder({ gaitbench: "" }))).toEqual(serial);
});

test.skipIf(!CORPUS)("and so they do for real files of every format", async () => {
  expect(await measureCold(join(CORPUS, "forms"), "2")).toEqual(await measureCold(join(CORPUS, "forms"), "1"));
});

test("a worker that dies while baking loses only its file, which is named and tried again next time", async () => {
  const [folder, cache] = [copyDemo(tempFolder()), tempFolder()];
  threads.endOn = ({ job }) => job?.file === "clips/wave.glb";
  const { problems, clips } = await measureCold(folder, "2", cache);
  expect(problems).toMatchObject([{ file: "clips/wave.glb", severity: "error", message: /crashed/ }]);
  expect(clips).toHaveLength(7);
  expect((await measureCold(folder, "1", cache)).clips).toHaveLength(8);
});

test("one that dies while measuring names the file too", async () => {
  threads.endOn = ({ name, job }) => name === "measure" && job.file === "clips/wave.glb";
  await expect(measureCold(copyDemo(tempFolder()), "2")).rejects.toThrow("clips/wave.glb could not be measured");
});
