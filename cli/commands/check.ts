import { readFile } from "node:fs/promises";
import { UsageError } from "../../core/errors.ts";
import { shortName } from "../../core/format.ts";
import { type BaselineRow, parseBaseline } from "../../findings/baseline/parse-baseline.ts";
import { projectFindings } from "../../findings/project-findings.ts";
import { countedAs, type Finding, SEVERITIES, type Severity } from "../../findings/survey/finding.ts";
import { findingsTable } from "../../findings/table.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import { locate } from "../files/locate.ts";
import { causeOf } from "../files/system-error.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printFindings } from "../output/print-findings.ts";
import { tell } from "../output/printable.ts";
import { tellOfGameSubjects } from "../support/game-messages.ts";
import { type CharacterOptions, readFlag } from "../support/options.ts";
import { expectShortRun } from "../support/short-run.ts";
import { EMPTY_FOLDER, loadWorkspace } from "../support/workspace.ts";

interface CheckOptions extends CharacterOptions {
  baseline?: string;
  muted?: boolean;
  format: Format;
}

export async function run(path: string | undefined, options: CheckOptions): Promise<void> {
  expectShortRun();
  const location = locate(path);
  const rows = options.baseline === undefined ? undefined : await loadBaseline(options.baseline);
  const workspace = await loadWorkspace(location, options);
  if (workspace.files.length === 0) throw new UsageError(EMPTY_FOLDER(location));
  const { characters, problems } = workspace.library;
  // A build should fail on any character's fault, so all are checked. A preset belongs to one.
  const picks = options.character !== undefined || options.preset !== undefined;
  const checked = picks ? characters.filter((each) => each === workspace.character()) : characters;
  const names = checked.map(({ name }) => name);
  if (names.length > 0) tell(`Character${names.length > 1 ? "s" : ""}: ${names.join(", ")}`);
  const inGame = gameSubjects(workspace.library, workspace.project);
  tellOfGameSubjects(inGame.filter(({ owner }) => !picks || (owner && checked.includes(owner))));
  const skipped = characters.map(({ name }) => name).filter((name) => !names.includes(name));
  const retuned = options.preset !== undefined || Object.keys(options.set).length > 0;
  const findings = projectFindings(
    {
      subjects: checked.map(workspace.subject),
      problems,
      whole: location.file === null && skipped.length === 0 && !retuned,
      baseline: rows && { rows, only: location.file, skipped },
    },
    workspace.project,
  );
  const live = findings.filter(({ muted }) => muted === null);
  printFindings(findingsTable(options.muted ? findings : live), options.format);
  printAnswer(options.format, ...live.slice(0, 1).flatMap(startWith));
  const failed = live.some(({ severity }) => severity === "error");
  console.error(`${failed ? "Failed" : "Passed"}: ${summaryOf(findings)}`);
  if (failed) process.exitCode = 1;
}

function startWith({ severity, title, clip, file, line }: Finding): string[] {
  if (severity === "info") return [];
  const place = [clip && shortName(clip), file && (line ? `${file}:${line}` : file)].filter(Boolean).join(" in ");
  return [`Start with the first: ${title}${place && ` (${place})`}.`];
}

async function loadBaseline(file: string): Promise<BaselineRow[]> {
  const bytes = await readFile(file).catch((error) => {
    throw new UsageError(`Cannot open the baseline ${file}: ${causeOf(error)}.`);
  });
  return readFlag("--baseline", () => parseBaseline(bytes, file));
}

function summaryOf(findings: readonly Finding[]): string {
  const live = findings.filter(({ muted }) => muted === null);
  const count = (kind: Severity): string => countedAs(live.filter(({ severity }) => severity === kind).length, kind);
  const muted = findings.length > live.length ? `; ${findings.length - live.length} muted` : "";
  return `${SEVERITIES.map(count).join(", ")}${muted}.`;
}
