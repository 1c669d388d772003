import { locate } from "../../../cli/files/locate.ts";
import type { Format } from "../../../cli/output/formats.ts";
import { printAnswer } from "../../../cli/output/print-answer.ts";
import { printTable } from "../../../cli/output/print-table.ts";
import { loadMeshes, loadWorkspace, subjectOf } from "../../../cli/support/workspace.ts";
import { UsageError } from "../../../core/errors.ts";
import { appearanceOf } from "../../../project/file/appearance.ts";
import { tableOf } from "../../../tables/table.ts";
import { POKE_COLUMNS, pokeMeter } from "../fitting/poke.ts";
import { pokeAnswer } from "../fitting/poke-answer.ts";

interface WardrobeOptions {
  character?: string;
  outfit?: string;
  format: Format;
}

export async function run(path: string | undefined, options: WardrobeOptions): Promise<void> {
  const location = locate(path);
  const workspace = await loadWorkspace(location, { character: options.character, set: {} });
  const { character } = subjectOf(workspace);
  const { project } = workspace;
  const appearance = appearanceOf(project, character.name);
  if (options.outfit !== undefined) {
    const outfits = project.characters?.[character.name]?.outfits ?? {};
    if (!Object.hasOwn(outfits, options.outfit))
      throw new UsageError(
        `--outfit: ${character.name} has no outfit "${options.outfit}". It has ${Object.keys(outfits).join(", ") || "none"}.`,
      );
    appearance.outfit = outfits[options.outfit];
  }
  await loadMeshes(workspace, [character]);
  const { mesh } = character.body;
  const measure = mesh && (await pokeMeter(mesh.glb, character.rig, appearance));
  const rows = character.assets.flatMap(
    (asset) => measure?.(asset.retargeted()).map((poke) => ({ file: asset.file, clip: asset.name, ...poke })) ?? [],
  );
  if (rows.length === 0)
    console.error(
      "It wears no garment from a wardrobe folder, so there is nothing to measure (see docs/character.md).",
    );
  printTable(tableOf(POKE_COLUMNS, rows), options.format);
  if (rows.length > 0) printAnswer(options.format, pokeAnswer(rows.map((row) => ({ ...row, name: row.clip }))));
}
