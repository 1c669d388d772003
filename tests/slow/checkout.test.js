import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, runCli } from "../support/cli.js";
import { copyCheckout } from "../support/install.js";

test("a clone builds itself, for several runs at once, and again only when its source changes", async () => {
  const clone = copyCheckout();
  const help = () => runCli(["--help"], { bin: join(clone, "bin", "gaitbench.js") });
  expect(await help()).toMatchObject({ status: 1, stderr: expect.stringContaining("npm install") });

  symlinkSync(join(CHECKOUT, "node_modules"), join(clone, "node_modules"), "junction");
  const fine = { status: 0, stdout: expect.stringContaining("print each clip's true speed"), stderr: "" };
  expect(await Promise.all([help(), help(), help()])).toEqual([fine, fine, fine]);
  const state = () => ({
    built: statSync(join(clone, "dist", ".stamps")).mtimeMs,
    hash: readFileSync(join(clone, "dist", "node", "source-hash"), "utf8"),
    files: readdirSync(join(clone, "dist", "node")).length,
  });
  const first = state();
  await help();
  expect(state()).toEqual(first);

  const source = join(clone, "bin", "commands.ts");
  writeFileSync(source, readFileSync(source, "utf8").replace("print each clip's", "print every clip's"));
  expect((await help()).stdout).toContain("print every clip's true speed");
  expect(state().hash).not.toBe(first.hash);
  expect(state().files).toBe(first.files);

  writeFileSync(source, "export const = 1;");
  expect(await help()).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("bin/commands.ts:1") });
});
