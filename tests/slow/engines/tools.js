import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { contentOf } from "../../../exporters/output/files.ts";
import { tempFolder } from "../../support/temp.js";

/** A conda environment with `dotnet-sdk`, `ruff` and `mypy`. */
export const TOOLS = process.env.GAITBENCH_ENGINE_TOOLS;
export const HERE = fileURLToPath(new URL(".", import.meta.url));

/** Runs one of its programs, and gives what that printed. */
export async function runTool(program, args, env = {}) {
  const options = { env: { ...process.env, ...env }, maxBuffer: 1e8 };
  const failed = (error) => Promise.reject(new Error(`${program} failed:\n${error.stdout}${error.stderr}`));
  return (await promisify(execFile)(join(TOOLS, program), args, options).catch(failed)).stdout;
}

export const folderOf = (files) =>
  tempFolder(Object.fromEntries(Object.entries(files).map(([path, file]) => [path, contentOf(file)])));
