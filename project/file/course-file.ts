import { getNodeValue } from "jsonc-parser";
import { toDotPath } from "zod/v4/core";
import { InputError } from "../../core/errors.ts";
import { nearest } from "../../core/nearest.ts";
import { LIMITS } from "../../loaders/scene/limits.ts";
import type { Course } from "../../locomotion/course/course.ts";
import { checkSettings, MOVESET_KEYS } from "../../locomotion/parameters/parameters.ts";
import { sum } from "../../math/numbers.ts";
import { barrageSchema, courseSchema, segmentSchema, throwSchema } from "./course-schema.ts";
import { valueAt } from "./edit.ts";
import { PROJECT_FILE, type Project } from "./schema.ts";
import { readTree } from "./syntax.ts";

/** Reads a course, which may have comments and trailing commas. An error names `file`, the place and the cause. */
export function parseCourse(text: string, file: string): Course {
  const tree = readTree(text, file);
  if (!tree) throw new InputError(`${file}: it is empty.`);
  const json = getNodeValue(tree);
  if (typeof json?.version === "number" && json.version > 1)
    throw new InputError(
      `${file}: it is a version ${json.version} course, from a newer Gaitbench. Update Gaitbench to run it.`,
    );
  return checkCourse(json, file);
}

export const courseNames = ({ courses = {} }: Project): string[] => Object.keys(courses);

/** The project file's course of that name, if it has one. */
export function storedCourse(project: Project, name: string): Course | undefined {
  const stored = valueAt(project, ["courses", name]) as object | undefined;
  return stored && checkCourse({ ...stored, name }, `${PROJECT_FILE}: the course "${name}"`);
}

function checkCourse(json: unknown, file: string): Course {
  const fail = (cause: string): never => {
    throw new InputError(`${file}: ${cause}`);
  };
  const result = courseSchema.safeParse(json);
  if (!result.success) {
    // A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
    const issue = result.error.issues.find(({ code }) => code === "unrecognized_keys") ?? result.error.issues[0];
    const inner =
      issue.path[2] === "throws" ? throwSchema : issue.path[2] === "barrage" ? barrageSchema : segmentSchema;
    const known = Object.keys((issue.path.length > 0 ? inner : courseSchema).shape);
    const stray = issue.code === "unrecognized_keys" ? issue.keys[0] : null;
    const cause = stray === null ? issue.message : `"${stray}" is not a key. The nearest is "${nearest(stray, known)}"`;
    return fail(`${toDotPath(issue.path) || "at the top"}: ${cause}.`);
  }
  const { name = file, segments } = result.data;
  const { most } = LIMITS.courseSeconds;
  if (sum(segments.map((segment) => segment.duration_s)) > most) fail(`it lasts longer than the limit of ${most} s.`);
  const checked = segments.map((segment, i) => {
    const late = segment.throws?.findIndex(({ at_s }) => at_s >= segment.duration_s) ?? -1;
    if (late >= 0) fail(`segments[${i}].throws[${late}].at_s: its segment is over after ${segment.duration_s} s.`);
    try {
      return { ...segment, set: checkSettings(segment.set ?? {}) };
    } catch (cause) {
      return fail(`segments[${i}].set: ${(cause as Error).message}`);
    }
  });
  return { ...result.data, name, segments: checked };
}

/** Messages on what a course sets in vain. */
export const courseWarnings = ({ name, segments }: Course): string[] =>
  MOVESET_KEYS.filter((key) => segments.some(({ set = {} }) => key in set)).map(
    (key) =>
      `${name}: ${key} has no effect in a segment, since clips are made and measured before the course starts. Give it with --set, or in gaitbench.json.`,
  );

/** A course as the text of its file, a segment to a line. */
export function formatCourse({ segments, ...head }: Course): string {
  const lines = segments.map((segment) => `    ${JSON.stringify(segment)}`);
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "segments": [\n${lines.join(",\n")}\n  ]\n}\n`;
}
