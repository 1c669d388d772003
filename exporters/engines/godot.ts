import type { Subject } from "../../loaders/tables/tables.ts";
import type { GltfOptions } from "../gltf/export-gltf.ts";
import { IMPORTERS } from "../gltf/importers.ts";
import { writeGlb } from "../gltf/write-glb.ts";
import type { OutputFiles } from "../output.ts";
import { godotName, hinted } from "./godot-names.ts";
import { type Plan, planFor } from "./plan.ts";
import { decimal, quoted, remarkOn } from "./source-text.ts";

/**
 * A folder to drop anywhere in a Godot 4.3 project: the GLB, its blend tree, the script that drives that, and a scene
 * with the three put together.
 */
export async function exportGodot(subject: Subject, options: GltfOptions = {}): Promise<OutputFiles> {
  const plan = planFor(subject, options, godotName);
  const { stem } = plan;
  const takes = plan.takes.map((take) => ({ ...take, name: hinted(plan.nameOf(take), take.clip.loop) }));
  return {
    [`${stem}.glb`]: await writeGlb(subject.character, takes, options, IMPORTERS.godot),
    [`${stem}_locomotion.tres`]: blendTree(plan),
    [`${stem}_locomotion.gd`]: script(plan),
    [`${stem}.tscn`]: scene(stem),
  };
}

/**
 * Godot does not match the lengths of blended clips, so each gait is stretched to one second, and the time scale is
 * then cycles a second. The idle is mixed in after that, and so keeps its own pace.
 */
function blendTree({ roles, gaits, nameOf }: Plan): string {
  const clips = gaits.map(
    ({ take }, i) => `[sub_resource type="AnimationNodeAnimation" id="gait_${i}"]
animation = &${quoted(nameOf(take))}
use_custom_timeline = true
timeline_length = 1.0
stretch_time_scale = true
start_offset = 0.0
loop_mode = 1
`,
  );
  const points = gaits.map(
    (_, i) => `blend_point_${i}/node = SubResource("gait_${i}")\nblend_point_${i}/pos = ${decimal(i + 1)}`,
  );
  return `[gd_resource type="AnimationNodeBlendTree" load_steps=${gaits.length + 5} format=3]

[sub_resource type="AnimationNodeAnimation" id="idle"]
animation = &${quoted(nameOf(roles.idle))}

${clips.join("\n")}
[sub_resource type="AnimationNodeBlendSpace1D" id="gaits"]
${points.join("\n")}
min_space = 0.0
max_space = ${decimal(gaits.length)}
value_label = "pace"
sync = true

[sub_resource type="AnimationNodeTimeScale" id="cadence"]

[sub_resource type="AnimationNodeBlend2" id="moving"]
sync = true

[resource]
nodes/idle/node = SubResource("idle")
nodes/idle/position = Vector2(240, 0)
nodes/gaits/node = SubResource("gaits")
nodes/gaits/position = Vector2(0, 180)
nodes/cadence/node = SubResource("cadence")
nodes/cadence/position = Vector2(240, 180)
nodes/moving/node = SubResource("moving")
nodes/moving/position = Vector2(480, 60)
nodes/output/position = Vector2(720, 60)
node_connections = [&"cadence", 0, &"gaits", &"moving", 0, &"idle", &"moving", 1, &"cadence", &"output", 0, &"moving"]
`;
}

function script({ character, constants, roles, table, nameOf }: Plan): string {
  const numbers = constants.map(
    (constant) => `const ${constant.name.toUpperCase()} := ${decimal(constant.value)}  # ${remarkOn(constant)}`,
  );
  const clips = Object.entries(roles).map(
    ([role, take]) => `const ${role.replace("-", "_").toUpperCase()}_CLIP := &${quoted(nameOf(take))}`,
  );
  const rows = table.map((row) => [row.speed_mps, row.blend_position, row.cycle_hz].map(decimal).join(", "));
  return `extends AnimationTree
## Made by Gaitbench. Call set_speed() on every physics frame.

const CHARACTER := ${quoted(character)}

${numbers.join("\n")}

${clips.join("\n")}

## Ground speed in m/s, blend position (0 is the idle, and 1 the walk), and play rate in cycles a second.
const SPEED_TABLE: Array[Vector3] = [
${rows.map((row) => `\tVector3(${row}),`).join("\n")}
]


## Plays the gaits so that the feet keep up with a body that moves at this many m/s.
func set_speed(speed: float) -> void:
	var next := 1
	while next < SPEED_TABLE.size() - 1 and SPEED_TABLE[next].x < speed:
		next += 1
	var slower := SPEED_TABLE[next - 1]
	var faster := SPEED_TABLE[next]
	var row := slower.lerp(faster, inverse_lerp(slower.x, faster.x, speed))
	set("parameters/moving/blend_amount", clampf(row.y, 0.0, 1.0))
	set("parameters/gaits/blend_position", maxf(row.y, 1.0))
	set("parameters/cadence/scale", row.z)
`;
}

/** Its paths are relative, so the folder may lie anywhere. */
function scene(stem: string): string {
  return `[gd_scene load_steps=4 format=3]

[ext_resource type="PackedScene" path=${quoted(`${stem}.glb`)} id="model"]
[ext_resource type="AnimationNodeBlendTree" path=${quoted(`${stem}_locomotion.tres`)} id="tree"]
[ext_resource type="Script" path=${quoted(`${stem}_locomotion.gd`)} id="script"]

[node name=${quoted(stem)} type="Node3D"]

[node name="Model" parent="." instance=ExtResource("model")]

[node name="Locomotion" type="AnimationTree" parent="."]
root_node = NodePath("../Model")
tree_root = ExtResource("tree")
anim_player = NodePath("../Model/AnimationPlayer")
script = ExtResource("script")
`;
}
