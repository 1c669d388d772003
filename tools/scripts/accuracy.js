// `npm run accuracy [-- WORD...]` prints the figures of docs/accuracy.md.
// It runs the tests that give figures, or those of them with one of the words in their path.

import { readdirSync, readFileSync } from "node:fs";
import { startVitest } from "vitest/node";

const words = process.argv.slice(2);
const files = readdirSync("tests", { recursive: true })
  .map((name) => `tests/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.js") && /\bannotate\(/.test(readFileSync(path, "utf8")))
  .filter((path) => words.length === 0 || words.some((word) => path.includes(word)));
if (files.length === 0) {
  console.error(`No test that gives figures has "${words.join('" or "')}" in its path.`);
  process.exit(2);
}

const printer = {
  onTestModuleEnd(module) {
    console.log(`\n${module.relativeModuleId}`);
    for (const test of module.children.allTests()) {
      const notes = test.annotations().map(({ message }) => `    ${message}`);
      if (notes.length > 0) console.log([`  ${test.fullName}`, ...notes].join("\n"));
      for (const { message } of test.result().errors ?? []) console.log(`  FAILED ${test.fullName}: ${message}`);
    }
    for (const part of [module, ...module.children.allSuites()])
      for (const { message } of part.errors()) console.log(`  FAILED: ${message}`);
    const skipped = [...module.children.allTests("skipped")].length;
    if (skipped > 0) console.log(`  ${skipped} skipped, for want of a pack, a clip or a tool.`);
  },
};

const vitest = await startVitest("test", files, { watch: false, reporters: [printer] });
await vitest.close();
