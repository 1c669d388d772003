import type { Subject } from "../../loaders/tables/tables.ts";
import type { GltfOptions } from "../gltf/export-gltf.ts";
import { IMPORTERS } from "../gltf/importers.ts";
import { writeGlb } from "../gltf/write-glb.ts";
import { fileStem, type OutputFiles } from "../output.ts";
import { type Plan, planFor } from "./plan.ts";
import { decimal, pascalCase, plainName, quoted, remarkOn } from "./source-text.ts";
import { unityBuilder } from "./unity-builder.ts";

/** A folder for a Unity project's Assets: the GLB, the editor script that builds its blend tree, and the component that drives that. */
export async function exportUnity(subject: Subject, options: GltfOptions = {}): Promise<OutputFiles> {
  const plan = planFor(subject, options, ({ name }) => plainName(name, "clip"));
  const { stem } = plan;
  // A class may not start with a digit, and C# takes no letter from beyond the basic plane.
  const type = `${pascalCase(stem.replace(/[^\0-\uffff]/gu, "")).replace(/^(?=\p{Nd})/u, "_")}Locomotion`;
  const model = `${fileStem(stem)}.glb`;
  const takes = plan.takes.map((take) => ({ ...take, name: plan.nameOf(take) }));
  return {
    [model]: await writeGlb(subject.character, takes, options, IMPORTERS.unity),
    [`${type}.cs`]: component(plan, type),
    [`Editor/${type}Builder.cs`]: unityBuilder(plan, type, model),
  };
}

function component({ character, constants, roles, table, nameOf }: Plan, type: string): string {
  const numbers = constants.map(
    (each) => `public const float ${pascalCase(each.name)} = ${decimal(each.value)}f; // ${remarkOn(each)}`,
  );
  const clips = Object.entries(roles).map(
    ([role, take]) => `public const string ${pascalCase(role)}Clip = ${quoted(nameOf(take))};`,
  );
  const rows = table.map(
    (row) =>
      `new Vector3(${[row.speed_mps, row.blend_position, row.play_rate].map((x) => `${decimal(x)}f`).join(", ")}),`,
  );
  return `// Made by Gaitbench. Put it beside the Animator, and call SetSpeed() on every frame.
using UnityEngine;

[RequireComponent(typeof(Animator))]
public class ${type} : MonoBehaviour
{
    public const string Character = ${quoted(character)};

    ${numbers.join("\n    ")}

    ${clips.join("\n    ")}

    // Ground speed in m/s, blend position (0 is the idle, and 1 the walk), and play rate.
    static readonly Vector3[] SpeedTable =
    {
        ${rows.join("\n        ")}
    };

    // Raised with the foot's name as it lands.
    public event System.Action<string> Stepped;

    Animator animator;

    void Awake()
    {
        animator = GetComponent<Animator>();
    }

    // Plays the gaits so that the feet keep up with a body that moves at this many m/s.
    public void SetSpeed(float speed)
    {
        int next = 1;
        while (next < SpeedTable.Length - 1 && SpeedTable[next].x < speed) next++;
        Vector3 slower = SpeedTable[next - 1], faster = SpeedTable[next];
        Vector3 row = Vector3.LerpUnclamped(slower, faster, (speed - slower.x) / (faster.x - slower.x));
        animator.SetLayerWeight(1, Mathf.Clamp01(row.y));
        animator.SetFloat("Pace", row.y);
        animator.SetFloat("PlayRate", row.z);
    }

    // Every clip of a blend sends its events, so only the heavier one's count.
    void Footstep(AnimationEvent step)
    {
        if (step.animatorClipInfo.weight >= 0.5f) Stepped?.Invoke(step.stringParameter);
    }
}
`;
}
