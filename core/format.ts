/** Three significant digits, which is about what any measurement here is good for. "–" for what does not apply. */
export function brief(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  return value.toFixed(size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2).replace(/^-(?=[0.]*$)/, "");
}

/** A parameter's value or a metric. Unlike `brief` it keeps three digits of a small number, for telling two apart. */
export function precise(value: string | number | boolean | null | undefined): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value !== "number") return value ?? "–";
  return String(Math.abs(value) < 5e-4 ? 0 : Number(value.toPrecision(Math.abs(value) < 0.01 ? 2 : 3)));
}

export const percent = (fraction: number): string => `${Math.round(100 * fraction)}%`;

/** Metres as whole millimetres, without the unit. */
export const millimetres = (metres: number | null): string => (metres === null ? "–" : (1000 * metres).toFixed(0));

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** A parameter's or a metric's label, with its unit if it has one. */
export const titled = ({ label, unit }: { label: string; unit?: string }): string =>
  unit ? `${label} (${unit})` : label;

const UNITS: Record<string, string> = { mps: "m/s", m: "m", s: "s", deg: "°", spm: "steps/min" };

/** What a column's name says: `speed_mps` is the speed, in m/s. */
export function columnLabel(name: string): { label: string; unit?: string } {
  const [, stem = name, ending] = /^(.+)_(mps|m|s|deg|spm)$/.exec(name) ?? [];
  return { label: stem.replaceAll("_", " "), unit: UNITS[ending] };
}

export const columnTitle = (name: string): string => titled(columnLabel(name));

/** Without its code marks and links, for a tooltip. */
export const plainText = (markdown: string): string => markdown.replace(/`|\[(.*?)\]\(.*?\)/g, "$1");

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A clip's name without the armature that Blender puts before it. */
export const shortName = (name: string): string => name.replace(/^.*\|(?=.)/, "");

/** One of our own hyphenated names, such as a role, as a sentence has it: "running jump". */
export const spoken = (name: string): string => name.replaceAll("-", " ");

/** A value with its unit, if it has one. */
export const withUnit = (value: string | number, unit?: string): string =>
  unit ? `${value}${unit === "°" ? "" : " "}${unit}` : String(value);

/** A quoted command or flag, or a quoted word that is no key of a JSON pair. */
const TYPED = /(?<=^|[\s(])["`]((?:gaitbench |git |--)[^"`]+|[^"`\s]+)["`](?!:)/;

/**
 * The pieces of a message, with what its reader would type passed through `wrap`. Messages put that in double quotes,
 * which read well in a terminal or a table too.
 */
export const withCode = <Code>(text: string, wrap: (code: string) => Code): (string | Code)[] =>
  text.split(TYPED).map((piece, i) => (i % 2 === 1 ? wrap(piece) : piece));
