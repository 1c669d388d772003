// Quantities as a finding's sentences give them.

const digits = (value: number): string => String(Number(value.toPrecision(Math.abs(value) < 1 ? 2 : 3)));

export const speed = (mps: number): string => `${mps >= 0.1 ? mps.toFixed(2) : digits(mps)} m/s`;

export const seconds = (value: number): string => `${value.toFixed(2)} s`;

export const length = (metres: number): string =>
  Math.abs(metres) >= 1 ? `${digits(metres)} m` : `${Number((100 * metres).toPrecision(2))} cm`;

/** A table's cell, with digits enough to tell it from a limit near it. */
export const fourDigits = (value: number): string => String(Number(value.toPrecision(4)));
