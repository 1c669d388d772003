import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { UsageError } from "../../core/errors.ts";
import { counted } from "../../core/format.ts";
import type { BaselineRow } from "../../findings/baseline/parse-baseline.ts";
import type { Finding, Severity } from "../../findings/survey/finding.ts";
import { locate } from "../files/locate.ts";
import { causeOf } from "../files/system-error.ts";
import { printable } from "../output/printable.ts";
import {
  type CharacterOptions,
  characterOption,
  type Format,
  formatOption,
  presetOption,
  readFlag,
  setOption,
} from "../support/options.ts";

interface CheckOptions extends CharacterOptions {
  baseline?: string;
  muted?: boolean;
  format: Format;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("print the findings, and fail on errors, broken budgets and regressions")
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .option("--baseline <file>", "what `measure --format json` printed for an earlier export")
    .option("--muted", "list muted findings too")
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action(check);
}

async function check(path: string | undefined, options: CheckOptions): Promise<void> {
  const { EMPTY_FOLDER, loadWorkspace } = await import("../support/workspace.ts");
  const { printFindings } = await import("../output/print-findings.ts");
  const { projectFindings } = await import("../../findings/project-findings.ts");
  const { findingsTable } = await import("../../findings/table.ts");
  const location = locate(path);
  const rows = options.baseline === undefined ? undefined : await loadBaseline(options.baseline);
  const workspace = await loadWorkspace(location, options);
  if (workspace.found === 0) throw new UsageError(EMPTY_FOLDER(location));
  const { characters, problems } = workspace.library;
  // A build should fail on any character's fault, so all are checked. A preset belongs to one.
  const picks = options.character !== undefined || options.preset !== undefined;
  const checked = picks ? characters.filter((each) => each === workspace.character()) : characters;
  const names = checked.map(({ name }) => name);
  if (names.length > 0) console.error(printable(`Character${names.length > 1 ? "s" : ""}: ${names.join(", ")}`));
  const skipped = characters.map(({ name }) => name).filter((name) => !names.includes(name));
  const retuned = options.preset !== undefined || Object.keys(options.set).length > 0;
  const findings = projectFindings(
    {
      subjects: checked.map(workspace.subject),
      problems,
      whole: location.file === null && skipped.length === 0 && !retuned,
      baseline: rows && { rows, only: location.file, skipped },
    },
    workspace.opened.project,
  );
  const live = findings.filter(({ muted }) => muted === null);
  printFindings(findingsTable(options.muted ? findings : live), options.format);
  const failed = live.some(({ severity }) => severity === "error");
  console.error(`${failed ? "Failed" : "Passed"}: ${summaryOf(findings)}`);
  if (failed) process.exitCode = 1;
}

async function loadBaseline(file: string): Promise<BaselineRow[]> {
  const { parseBaseline } = await import("../../findings/baseline/parse-baseline.ts");
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`Cannot open the baseline ${file}: ${causeOf(error)}.`);
  });
  return readFlag("--baseline", () => parseBaseline(bytes, file));
}

function summaryOf(findings: readonly Finding[]): string {
  const live = findings.filter(({ muted }) => muted === null);
  const count = (kind: Severity, noun: string): string =>
    counted(live.filter(({ severity }) => severity === kind).length, noun);
  const muted = findings.length > live.length ? `; ${findings.length - live.length} muted` : "";
  return `${count("error", "error")}, ${count("warning", "warning")}, ${count("info", "note")}${muted}.`;
}
