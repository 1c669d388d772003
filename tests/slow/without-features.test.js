// Features extend the clip workflow's types, so it could come to depend on one with no import to show for it.

import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { CHECKOUT } from "../support/cli.js";

test("the clip workflow compiles without the features", () => {
  const { config } = ts.readConfigFile(join(CHECKOUT, "tsconfig.json"), ts.sys.readFile);
  const include = config.include.filter((name) => !["*.ts", "features", "src", "bin", "tools"].includes(name));
  const { fileNames, options } = ts.parseJsonConfigFileContent({ ...config, include }, ts.sys, CHECKOUT);
  const program = ts.createProgram(fileNames, options);
  const files = program.getSourceFiles().map(({ fileName }) => fileName);
  expect(
    files.filter((name) => name.startsWith(`${CHECKOUT.replaceAll("\\", "/").replace(/\/$/, "")}/features/`)),
  ).toEqual([]);
  const host = ts.createCompilerHost(options);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
});
