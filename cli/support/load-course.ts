import { readFile } from "node:fs/promises";
import { decodeText } from "../../core/decode-text.ts";
import { UsageError } from "../../core/errors.ts";
import { COURSES, type Course } from "../../locomotion/course/course.ts";
import { causeOf } from "../files/system-error.ts";
import { tell } from "../output/printable.ts";

/** What `--course` names. */
export async function loadCourse(nameOrFile: string): Promise<Course> {
  const builtIn = COURSES.find(({ name }) => name === nameOrFile);
  if (builtIn) return builtIn;
  const bytes = await readFile(nameOrFile).catch((error) => {
    throw new UsageError(
      `Cannot open the course "${nameOrFile}": ${causeOf(error)}. Give a JSON file, or one of: ${COURSES.map(({ name }) => name).join(", ")}.`,
    );
  });
  const { courseWarnings, parseCourse } = await import("../../project/file/course-file.ts");
  const course = parseCourse(decodeText(bytes), nameOrFile);
  for (const warning of courseWarnings(course)) tell(`warning: ${warning}`);
  return course;
}
