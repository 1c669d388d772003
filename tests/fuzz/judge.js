import { InputError } from "../../core/errors.ts";

/** Words that are about our code, where a message should be about the file. */
const OUR_FAULT = /failed unexpectedly|call stack|Cannot read prop|is not (a function|iterable)|\[object \w+\]/;

/** The path to the first number in some plain data that is not finite, or to a message that is about our code. */
function flawIn(data, path = "") {
  if (typeof data === "number") return Number.isFinite(data) ? null : `${path} is ${data}`;
  if (typeof data === "string") return OUR_FAULT.test(data) ? data : null;
  if (typeof data !== "object" || data === null) return null;
  for (const [key, value] of Object.entries(data)) {
    const flaw = flawIn(value, Array.isArray(data) ? path : `${path}.${key}`);
    if (flaw) return flaw;
  }
  return null;
}

/** What is wrong with how an input was dealt with; null for a sound result or a clear refusal. */
export async function faultIn({ content, read }) {
  try {
    return flawIn(await read(new Uint8Array(content)));
  } catch (error) {
    if (error instanceof InputError) return flawIn(error.message);
    return `${error} ${/\n\s*(at .*(?<!node_modules.*)\.[jt]s:.*)/.exec(error.stack)?.[1] ?? ""}`;
  }
}
