import { Command } from "commander";
import { expect, test } from "vitest";
import { setOption } from "../../cli/support/options.ts";
import { runCli, startCli } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

test("runs from a folder with a tsconfig.json of its own", async () => {
  const { status, stdout } = await runCli(["--help"], {
    cwd: tempFolder({ "tsconfig.json": '{ "extends": "./gone" }' }),
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/open.*report.*sample/s);
});

test.each([
  [["open", "--prot", "1"], /unknown option '--prot'/],
  [["open", "--port", "http"], /0 to 65535/],
  [["open", "--set", "jump.boost"], /KEY=VALUE/],
  [["report"], /--out/],
  [["no-such-folder"], /Cannot open "no-such-folder": it does not exist/],
])("%j is a wrong call", async (args, message) => {
  const { status, stdout, stderr } = await runCli(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("bad input is status 1, with no stack", async () => {
  const root = tempFolder({ "gaitbench.json": '{ "version": 9 }' });
  const { status, stderr } = await runCli(["report", root, "--out", tempFolder()]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: gaitbench\.json is version 9[^\n]*\n$/);
});

test("a closed pipe ends the command quietly", async () => {
  const { child, output, closed } = startCli(["--help"]);
  child.stdout.destroy();
  expect((await closed)[0]).toBe(0);
  expect(output.stderr).toBe("");
});

test("--set collects its pairs, and the last value wins", () => {
  const args = ["--set", "a=1", "--set", "b=x=y", "--set", "a=-2"];
  expect(new Command().addOption(setOption()).parse(args, { from: "user" }).opts().set).toEqual({ a: "-2", b: "x=y" });
});

test("a misspelt command is told the nearest", async () => {
  const { status, stderr } = await runCli(["mesure", "data"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('The nearest command is "measure"')]);
});
