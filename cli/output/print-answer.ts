import type { Format } from "./formats.ts";
import { tell } from "./printable.ts";

/** Ends a table for people with what it comes to. That goes to stderr, and JSON and CSV go without it. */
export function printAnswer(format: Format, ...lines: string[]): void {
  if (format === "table" && lines.length > 0) for (const line of ["", ...lines]) tell(line);
}
