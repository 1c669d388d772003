// The demo game, built in other ways. Each is its files that differ.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { RUN, WALK } from "../../../tools/demo/rig/answers.ts";
import { CHECKOUT } from "../../support/cli.js";

export const DEMO_GAME = join(CHECKOUT, "examples", "godot-game");

const read = (name) => readFileSync(join(DEMO_GAME, name), "utf8");
const resource = (type, id, ...lines) => `[sub_resource type="AnimationNode${type}" id="${id}"]\n${lines.join("\n")}\n`;
const CLIPS = ["idle", "walk", "run"].map((name) => resource("Animation", name, `animation = &"${name}"`));

/** `nodes` are by name, and each of `wires` is a node with its inputs in order. */
function blendTree(id, nodes, wires) {
  const connections = Object.entries(wires).flatMap(([to, from]) =>
    from.map((each, i) => `&"${to}", ${i}, &"${each}"`),
  );
  const lines = Object.entries(nodes).map(([name, node]) => `nodes/${name}/node = SubResource("${node}")`);
  return resource("BlendTree", id, ...lines, `node_connections = [${connections.join(", ")}]`);
}

function blendSpace(type, points, ...more) {
  const lines = points.flatMap(([node, at], i) => [
    `blend_point_${i}/node = SubResource("${node}")`,
    `blend_point_${i}/pos = ${at}`,
  ]);
  return resource(`BlendSpace${type}`, "root", ...lines, ...more);
}

/** The player's scene with another tree, whose root is `root`, and which runs in every frame. */
function scene(resources, ...properties) {
  const [head] = read("player.tscn").split('[sub_resource type="AnimationNode');
  const [body] = read("player.tscn").match(/\[node name="Player"[\s\S]*(?=\[node name="AnimationTree")/);
  const tree = `[node name="AnimationTree" type="AnimationTree" parent="."]
root_node = NodePath("../Pip")
tree_root = SubResource("root")
anim_player = NodePath("../Pip/AnimationPlayer")
${properties.join("\n")}\n`;
  return resources.length > 0 ? [head, ...resources, body, tree].join("\n") : head + body;
}

/** The player's script with other lines to animate it. */
const script = (...lines) =>
  read("player.gd").replace(/\tanimation_tree\.set.*/, lines.map((line) => `\t${line}`).join("\n"));

const stateMachine = () => ({
  "player.tscn": scene(
    [
      ...CLIPS,
      ...["walk", "run"].flatMap((clip) => [
        resource("TimeScale", `${clip}_rate`),
        blendTree(`${clip}_tree`, { Clip: clip, Rate: `${clip}_rate` }, { output: ["Rate"], Rate: ["Clip"] }),
      ]),
      resource("StateMachineTransition", "begin", "advance_mode = 2"),
      ...[0, 1, 2, 3].map((i) => resource("StateMachineTransition", `fade${i}`, "xfade_time = 0.25")),
      resource(
        "StateMachine",
        "root",
        'states/Idle/node = SubResource("idle")',
        'states/Run/node = SubResource("run_tree")',
        'states/Walk/node = SubResource("walk_tree")',
        `transitions = ["Start", "Idle", SubResource("begin"), ${['"Idle", "Walk"', '"Walk", "Idle"', '"Walk", "Run"', '"Run", "Walk"'].map((way, i) => `${way}, SubResource("fade${i}")`).join(", ")}]`,
      ),
    ],
    "parameters/Run/Rate/scale = 0.9",
    "parameters/Walk/Rate/scale = 1.0",
  ),
  "player.gd": script(
    'var playback: AnimationNodeStateMachinePlayback = animation_tree.get("parameters/playback")',
    "if direction == Vector3.ZERO:",
    '\tplayback.travel("Idle")',
    'elif Input.is_action_pressed("sprint"):',
    '\tplayback.travel("Run")',
    "else:",
    '\tplayback.travel("Walk")',
  ),
});

const blendChain = () => ({
  "player.tscn": scene(
    [
      ...CLIPS,
      resource("Blend2", "moving"),
      resource("Blend2", "gait", "sync = true"),
      resource("TimeScale", "walk_rate"),
      resource("TimeScale", "run_rate"),
      blendTree(
        "root",
        {
          Idle: "idle",
          Walk: "walk",
          Run: "run",
          Moving: "moving",
          Gait: "gait",
          WalkRate: "walk_rate",
          RunRate: "run_rate",
        },
        {
          output: ["Moving"],
          Moving: ["Idle", "Gait"],
          Gait: ["WalkRate", "RunRate"],
          WalkRate: ["Walk"],
          RunRate: ["Run"],
        },
      ),
    ],
    "parameters/Gait/blend_amount = 0.0",
    "parameters/Moving/blend_amount = 0.0",
    "parameters/RunRate/scale = 1.0",
    "parameters/WalkRate/scale = 1.8",
  ).replace('instance=ExtResource("2_pip")]', "$&\ntransform = Transform3D(1.1, 0, 0, 0, 1.1, 0, 0, 0, 1.1, 0, 0, 0)"),
  "player.gd": script(
    'animation_tree.set("parameters/Moving/blend_amount", minf(1.0, ground_velocity.length() / walk_speed))',
    'animation_tree.set("parameters/Gait/blend_amount", clampf(inverse_lerp(walk_speed, run_speed, ground_velocity.length()), 0.0, 1.0))',
  ),
});

const play = (clip, rate) =>
  `\tif animation_player.current_animation != "${clip}":\n\t\t\tanimation_player.play("${clip}", 0.2${rate ? `, ${rate}` : ""})`;

const barePlayer = (walkRate = 0.9, runRate = 1.7) => ({
  "player.tscn": scene([]),
  "player.gd": script(
    "if direction == Vector3.ZERO:",
    play("idle"),
    'elif Input.is_action_pressed("sprint"):',
    play("run", runRate),
    "else:",
    play("walk", walkRate),
  ).replace(
    "animation_tree: AnimationTree = $AnimationTree",
    "animation_player: AnimationPlayer = $Pip/AnimationPlayer",
  ),
});

/** No number times its clips, so a fix must add some. */
const withoutRates = () => ({
  "player.tscn": scene(
    [
      ...CLIPS,
      blendSpace(
        "1D",
        [
          ["idle", "0.0"],
          ["walk", "0.8"],
          ["run", "2.7"],
        ],
        "max_space = 3.0",
      ),
    ],
    "parameters/blend_position = 0.0",
  ),
  "player.gd": script('animation_tree.set("parameters/blend_position", ground_velocity.length())'),
});

/** Its gaits are stretched to one length, and the points of its plane leave them blended. */
const stretchedPlane = () => ({
  "player.tscn": scene(
    [
      CLIPS[0],
      ...["walk", "run"].map((name) =>
        resource(
          "Animation",
          name,
          `animation = &"${name}"`,
          "use_custom_timeline = true",
          "timeline_length = 0.6",
          "stretch_time_scale = true",
          "start_offset = 0.0",
          "loop_mode = 1",
        ),
      ),
      blendSpace(
        "2D",
        [
          ["idle", "Vector2(0, 0)"],
          ["walk", "Vector2(0, 0.5)"],
          ["run", "Vector2(0, 4)"],
          ["walk", "Vector2(1, 0.5)"],
        ],
        "max_space = Vector2(4, 4)",
        "sync = true",
      ),
    ],
    "parameters/blend_position = Vector2(0, 0)",
  ),
  "player.gd": script('animation_tree.set("parameters/blend_position", Vector2(0.0, ground_velocity.length()))'),
});

const rootMotion = async () => ({
  "pip.glb": await withRootBone(),
  "player.tscn": scene(
    [
      ...CLIPS,
      blendSpace(
        "1D",
        [
          ["idle", "0.0"],
          ["walk", "1.0"],
          ["run", "2.5"],
        ],
        "max_space = 3.0",
      ),
    ],
    'root_motion_track = NodePath("Skeleton3D:root")',
    "callback_mode_process = 0",
    "parameters/blend_position = 0.0",
  ).replace("run_speed = 2.7\n", ""),
  "player.gd": `extends CharacterBody3D

@onready var model: Node3D = $Pip
@onready var animation_tree: AnimationTree = $AnimationTree


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var gait: float = 2.0 if Input.is_action_pressed("sprint") else 1.0
	animation_tree.set("parameters/blend_position", stick.length() * gait)
	if stick != Vector2.ZERO:
		model.rotation.y = atan2(stick.x, stick.y)
	velocity = model.basis * animation_tree.get_root_motion_position() / delta
	var _collided: bool = move_and_slide()
`,
});

async function withRootBone() {
  const io = new NodeIO();
  const document = await io.read(join(DEMO_GAME, "pip.glb"));
  const all = document.getRoot();
  const [skin] = all.listSkins();
  const root = document.createNode("root").addChild(skin.listJoints()[0]);
  all.getDefaultScene().addChild(root);
  const binds = skin.addJoint(root).setSkeleton(root).getInverseBindMatrices();
  binds.setArray(Float32Array.of(...binds.getArray(), ...root.getMatrix()));
  const accessor = (type, ...values) =>
    document.createAccessor("", all.listBuffers()[0]).setType(type).setArray(Float32Array.from(values));
  for (const [name, { duration, stride }] of Object.entries({ walk: WALK, run: RUN })) {
    const sampler = document.createAnimationSampler().setInput(accessor("SCALAR", 0, duration));
    sampler.setOutput(accessor("VEC3", 0, 0, 0, 0, 0, stride));
    const channel = document
      .createAnimationChannel()
      .setTargetNode(root)
      .setTargetPath("translation")
      .setSampler(sampler);
    all
      .listAnimations()
      .find((each) => each.getName() === name)
      .addSampler(sampler)
      .addChannel(channel);
  }
  return io.writeBinary(document);
}

/** The clips by themselves: each alone, at its own rate and its own speed. */
export const clipsAlone = () => ({
  "player.tscn": scene([]).replace("run_speed = 2.7", `walk_speed = ${WALK.speed}\nrun_speed = ${RUN.speed}`),
  "player.gd": barePlayer(null, null)["player.gd"],
});

export const GAMES = {
  "a blend space under a TimeScale": () => ({}),
  "a state machine": stateMachine,
  "a chain of Blend2 nodes on a scaled model": blendChain,
  "a bare AnimationPlayer": barePlayer,
  "a blend space with no play rate": withoutRates,
  "a bare AnimationPlayer with no play rate": () => barePlayer(null, null),
  "a 2D blend space of stretched clips": stretchedPlane,
  "root motion": rootMotion,
};
