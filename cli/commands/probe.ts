import { readFileSync, statSync } from "node:fs";
import { InputError, UsageError } from "../../core/errors.ts";
import { capitalized } from "../../core/format.ts";
import { readRecording } from "../../loaders/recording/read-recording.ts";
import { checkLimit } from "../../loaders/scene/limits.ts";
import { slideAnswer } from "../../locomotion/course/slide-answer.ts";
import { type Judged, judgeRecording } from "../../locomotion/recording/judge.ts";
import { segmentsTable } from "../../tables/tables.ts";
import { causeOf } from "../files/system-error.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printTable } from "../output/print-table.ts";
import { tell } from "../output/printable.ts";

const BRIEF_COLUMNS = "segment start_s duration_s travel_m planted_s slide_mps slide_max_mps cause".split(" ");

export async function run(file: string, { format }: { format: Format }): Promise<void> {
  const { segments, messages, legLength } = judgeFile(file);
  for (const message of messages) tell(`note: ${file}: ${message}`);
  const rows = segments.map(({ result }) => result);
  if (rows.every(({ slide_mps }) => slide_mps === null))
    tell(`warning: no foot was planted in ${file}, so its slide could not be measured.`);
  printTable(segmentsTable(rows), format, BRIEF_COLUMNS);
  printAnswer(format, `${capitalized(slideAnswer(rows, legLength))}.`);
}

function judgeFile(file: string): Judged {
  try {
    checkLimit("recordingBytes", statSync(file).size);
    return judgeRecording(readRecording(readFileSync(file)));
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${file}: ${error.message}`);
    if (!Object(error).syscall) throw error;
    throw new UsageError(`Cannot open "${file}": ${causeOf(error)}. Give a recording, which is a CSV file.`);
  }
}
