import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const setupFiles = ["tests/support/setup.js"];

const UNIT = readdirSync("tests", { recursive: true })
  .map((name) => `tests/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.js") && !/^tests\/(e2e|slow)\//.test(path));

/** Loading and warming up the source takes longer than most tests, so only those that mock or stub start afresh. */
const mocks = (path) => /\bvi\.(mock|doMock|resetModules|stub\w+)\(|\bglobalThis\b/.test(readFileSync(path, "utf8"));

const unit = (name, isolate) => ({
  test: {
    name,
    include: UNIT.filter((path) => mocks(path) === isolate),
    isolate,
    setupFiles,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

/** Tests that start the workbench or a browser. */
const endToEnd = (name) => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.js`],
    setupFiles,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which on a machine with two is half of it.
    maxWorkers: Math.min(4, availableParallelism()),
    globalSetup: ["tests/support/global-setup.js"],
    projects: [unit("unit", false), unit("mocked", true), endToEnd("e2e"), endToEnd("slow")],
  },
});
