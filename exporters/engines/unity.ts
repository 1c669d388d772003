import type { Subject } from "../../project/library/subject.ts";
import component from "../../runtimes/unity/CharacterLocomotion.cs?raw";
import builder from "../../runtimes/unity/Editor/CharacterLocomotionBuilder.cs?raw";
import type { GltfOptions } from "../gltf/export-gltf.ts";
import { IMPORTERS } from "../gltf/importers.ts";
import { writeGlb } from "../gltf/write-glb.ts";
import type { OutputFiles } from "../output/files.ts";
import { type Plan, planFor } from "./plan.ts";
import { decimal, pascalCase, plainName, quoted, remarkOn } from "./source-text.ts";

/**
 * A folder for a Unity project's Assets: the GLB, the tuned numbers, the editor script that builds the clips and the
 * blend tree, and the component that drives that, which is the user's. Every class is named after the character.
 */
export async function exportUnity(subject: Subject, options: GltfOptions = {}): Promise<OutputFiles> {
  const plan = planFor(subject, options, ({ name }) => plainName(name, "clip"));
  const { stem } = plan;
  // A class may not start with a digit, and C# takes no letter from beyond the basic plane.
  const type = `${pascalCase(stem.replace(/[^\0-\uffff]/gu, "")).replace(/^(?=\p{Nd})/u, "_")}Locomotion`;
  const script = (source: string): string => source.replaceAll("CharacterLocomotion", type);
  return {
    [`${stem}.glb`]: await writeGlb(subject.character, plan.takes, options, IMPORTERS.unity),
    [`${type}Data.cs`]: data(plan, type),
    [`${type}.cs`]: { template: script(component) },
    [`Editor/${type}Builder.cs`]: script(builder),
  };
}

const float = (value: number): string => `${decimal(value)}f`;
const list = (items: readonly string[]): string =>
  `\n    {\n${items.map((item) => `        ${item},\n`).join("")}    };`;

/** The component's base class, so that the constants are the component's too. */
function data({ character, stem, constants, takes, roles, gaits, table }: Plan, type: string): string {
  const numbers = constants.map(
    (each) => `public const float ${pascalCase(each.name)} = ${float(each.value)}; // ${remarkOn(each)}`,
  );
  const named = Object.entries(roles).map(
    ([role, take]) => `public const string ${pascalCase(role)}Clip = ${quoted(take.name)};`,
  );
  const clips = takes.map((take) => `(${quoted(take.name)}, ${take.clip.loop})`);
  const steps = gaits.flatMap(({ take, footsteps }) =>
    footsteps.map(({ foot, fraction }) => `(${quoted(take.name)}, ${quoted(foot)}, ${float(fraction)})`),
  );
  const rows = table.map(
    (row) => `new Vector3(${[row.speed_mps, row.blend_position, row.play_rate].map(float).join(", ")})`,
  );
  return `// Made by Gaitbench, and replaced by each export. Your own code goes in ${type}.cs.
using UnityEngine;

public abstract class ${type}Data : MonoBehaviour
{
    public const string Character = ${quoted(character)};
    public const string Model = ${quoted(`${stem}.glb`)};

    ${numbers.join("\n    ")}

    ${named.join("\n    ")}

    public static readonly (string name, bool loop)[] Clips =${list(clips)}

    // From the walk up.
    public static readonly string[] Gaits =${list(gaits.map(({ take }) => quoted(take.name)))}

    // Where each foot lands in a gait's cycle, from 0 to 1.
    public static readonly (string clip, string foot, float phase)[] Footsteps =${list(steps)}

    // Ground speed in m/s, blend position (0 is the idle, and 1 the walk), and play rate.
    protected static readonly Vector3[] SpeedTable =${list(rows)}
}
`;
}
