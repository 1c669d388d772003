import { expect } from "vitest";
import { bakeFile } from "../../../loaders/bake/bake-file.ts";
import { mergeBakes } from "../../../loaders/bake/baked-file.ts";
import { rigOverrideOf } from "../../../project/file/overrides.ts";
import { buildLibrary } from "../../../project/library/library.ts";
import { clipRow } from "../../../tables/clips.ts";

/** The library of a folder called "pack" that holds `files`: bytes, or promises of them, by path. */
export async function openFiles(files, settings = {}) {
  const project = { version: 1, ...settings };
  const bakes = await Promise.all(
    Object.entries(files).map(async ([file, bytes]) =>
      bakeFile(file, await bytes, async () => null, rigOverrideOf(project, file)),
    ),
  );
  return buildLibrary(mergeBakes(bakes), project, "pack");
}

/** The one character that `files` must make, with its rows of the clips table. */
export async function openCharacter(files, settings) {
  const { characters, problems, warnings } = await openFiles(files, settings);
  expect(problems).toEqual([]);
  expect(characters).toHaveLength(1);
  const [character] = characters;
  const rows = character.assets.map((asset) => clipRow(character, asset, {}));
  return { character, rig: character.rig, guesses: character.body.guesses, rows, row: rows[0], warnings };
}

/** One file, called "hero", with `corrections` as its entry in the project file. */
export const openOne = (bytes, corrections = {}) => openCharacter({ hero: bytes }, { files: { hero: corrections } });

export const rolesOf = (character) =>
  Object.fromEntries(Object.entries(character.roles()).map(([role, asset]) => [role, asset.name]));

export const legNames = ({ skeleton }, { upper, lower, foot, toe }) =>
  [upper, lower, foot, toe].map((joint) => skeleton.names[joint]);

/** Matches a number within a share of `value`. */
export const near = (value, fraction = 0.01) => within(value, Math.abs(value) * fraction);

export const within = (value, margin) => ({
  asymmetricMatch: (actual) => typeof actual === "number" && Math.abs(actual - value) <= margin,
  toAsymmetricMatcher: () => `${value} ± ${margin}`,
  $$typeof: Symbol.for("jest.asymmetricMatcher"),
});

/** Matches a heading in degrees, however many turns apart. */
export const heading = (degrees, margin = 2) => ({
  ...within(degrees, margin),
  asymmetricMatch: (actual) => typeof actual === "number" && Math.abs(((actual - degrees + 900) % 360) - 180) <= margin,
});
