import { round } from "../../math/numbers.ts";
import type { Constant } from "./movement.ts";

/**
 * A string literal for GDScript, a Godot resource, C# or Python, which share these escapes. C# also ends a line at
 * U+0085 and U+2028, and GDScript refuses the marks that change the direction of text.
 */
export function quoted(text: string): string {
  const escaped = wellFormed(text)
    .replace(/["\\]/g, "\\$&")
    .replace(/[\p{Cc}\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu, (each) => `\\u${hex(each)}`);
  return `"${escaped}"`;
}

/** Without halves of surrogate pairs, which UTF-8 cannot hold. */
export const wellFormed = (text: string): string => text.replace(/\p{Cs}/gu, "\ufffd");

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, "0");

/** Always with a point, since these languages divide whole numbers differently. */
export function decimal(value: number): string {
  const text = String(round(value, 5));
  return text.includes(".") ? text : `${text}.0`;
}

/** Letters, digits and underscores, which no importer renames. */
export const plainName = (name: string, fallback: string): string =>
  name.replace(/[^\p{L}\p{Nd}]+/gu, "_").replace(/^_|_$/g, "") || fallback;

export const pascalCase = (name: string): string =>
  name.replace(/(?:^|[_-]+)(.)/gu, (_, letter: string) => letter.toUpperCase());

/** A constant's unit and meaning, for the comment beside it. */
export const remarkOn = ({ unit, help }: Constant): string => (help ? `${unit} ${help}` : unit);
