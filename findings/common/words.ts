// Figures as a finding's sentences give them.

const digits = (value: number): string => String(Number(value.toPrecision(Math.abs(value) < 1 ? 2 : 3)));

export const speed = (mps: number): string => `${mps >= 0.1 ? mps.toFixed(2) : digits(mps)} m/s`;

export const seconds = (value: number): string => `${value.toFixed(2)} s`;

export const length = (metres: number): string =>
  Math.abs(metres) >= 1 ? `${digits(metres)} m` : `${Number((100 * metres).toPrecision(2))} cm`;

export const percent = (fraction: number): string => `${Math.round(100 * fraction)}%`;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

/** A table's cell, with digits enough to tell it from a limit near it. */
export const figure = (value: number): string => String(Number(value.toPrecision(4)));
