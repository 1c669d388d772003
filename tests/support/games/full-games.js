// A game for each engine with one of every kind of file that is read. Each gives `fix` something to change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGame } from "../../../cli/files/game-folder.ts";
import { CHECKOUT } from "../cli.js";
import { PATHS as GODOT, godotGame, LENGTHS } from "./godot-game.js";
import { animation, GodotText } from "./godot-text.js";
import { clip, IDS, PATHS as UNITY, unityGame } from "./unity-game.js";
import * as unity from "./unity-yaml.js";

const CSHARP = `using System.Collections;
using UnityEngine;

namespace Game
{
    public enum Gait { Walk, Run = 2 }

    // It moves the player.
    [RequireComponent(typeof(CharacterController))]
    public class PlayerMove : Mover
    {
        #region Fields
        public float walkSpeed = 1f;
        [SerializeField, Range(0, 10)] float runSpeed = 2.5f;
        public Stats stats;
        static readonly int SpeedId = Animator.StringToHash("Speed");
        readonly float[] scales = { 1f, 0.5f };
        Gait gait;
        #endregion

        float Top => gait switch { Gait.Run => runSpeed, _ => walkSpeed };

        void Update()
        {
#if ENABLE_LEGACY_INPUT_MANAGER
            var stick = new Vector3(Input.GetAxis("Horizontal"), 0f, Input.GetAxis("Vertical"));
#endif
            gait = Input.GetKey(KeyCode.LeftShift) ? Gait.Run : Gait.Walk;
            float speed = Mathf.Clamp(Top * scales[0] * stats.haste, 0f, 20f);
            for (int i = 0; i < 1; i++) Go(Vector3.ClampMagnitude(stick, 1f) * speed);
            if (Input.GetButtonDown("Jump")) StartCoroutine(Hop());
            animator.SetFloat(SpeedId, controller.velocity.magnitude, 0.1f, Time.deltaTime);
            animator.SetBool("Moving", stick.sqrMagnitude > 0.01f);
        }

        IEnumerator Hop()
        {
            yield return new WaitForSeconds(0.2f);
            animator.CrossFade("Idle", 0.1f);
        }
    }
}
`;

const MOVER = `using UnityEngine;

public abstract class Mover : MonoBehaviour
{
    protected CharacterController controller;
    protected Animator animator;

    protected virtual void Awake()
    {
        controller = GetComponent<CharacterController>();
        animator = GetComponentInChildren<Animator>();
    }

    protected void Go(Vector3 velocity)
    {
        controller.Move(velocity * Time.deltaTime);
        if (velocity != Vector3.zero) transform.rotation = Quaternion.LookRotation(velocity);
    }
}
`;

export function fullUnityGame() {
  const [override, variant, stats] = ["Hero.overrideController", "Hero.prefab", "Stats.asset"].map(
    (f) => `Assets/${f}`,
  );
  const [statsScript, copy] = ["Assets/Scripts/Stats.cs", "Assets/Animation/Run.anim"];
  const children = ["idle", "walk", "run"].map((take, i) => ({ motion: clip(take), threshold: [0, 1, 3][i] }));
  const plane = children.map(({ motion, threshold }) => ({ motion, position: [0, threshold] }));
  const aiming = {
    motion: { type: "freeform-directional", x: "Side", children: plane },
    to: [{ exit: true, exitTime: 1 }],
  };
  return unityGame({
    script: CSHARP,
    prefab: { walkSpeed: 1, runSpeed: 3, stats: unity.ref(11400000, stats) },
    machine: {
      parameters: { Speed: 0, Side: 0, Moving: false, Aim: false },
      states: {
        Idle: { motion: clip("idle"), to: [{ state: "Locomotion", when: [["Moving", "if"]] }] },
        Locomotion: { motion: { children }, to: [{ state: "Idle", when: [["Moving", "ifNot"]] }] },
      },
      machines: { Armed: { states: { Aiming: aiming, Dash: { motion: unity.ref(7400000, copy) } } } },
      any: [{ machine: "Armed", when: [["Aim", "if"]] }],
    },
    files: {
      "ProjectSettings/TimeManager.asset": unity.unityFile(
        unity.stored(5, "TimeManager", 1, { "Fixed Timestep": 0.025 }),
      ),
      "Assets/Scripts/Mover.cs": MOVER,
      [statsScript]: "public class Stats : UnityEngine.ScriptableObject { public float haste = 2f; }\n",
      [stats]: unity.unityFile(unity.script(11400000, 0, statsScript, { m_Name: "Stats", haste: 1 })),
      [copy]: unity.unityFile(
        unity.stored(74, "AnimationClip", 7400000, {
          m_Name: "Run",
          m_AnimationClipSettings: { m_StartTime: 0, m_StopTime: 0.5333, m_LoopTime: 1 },
        }),
      ),
      [override]: unity.unityFile(
        unity.stored(221, "AnimatorOverrideController", 22100000, {
          m_Controller: unity.ref(9100000, UNITY.controller),
          m_Clips: [{ m_OriginalClip: clip("walk"), m_OverrideClip: clip("walk") }],
        }),
      ),
      [variant]: unity.unityFile(
        unity.instance(7, UNITY.prefab, [
          [unity.nestedId(IDS.model, unity.MODEL.animator), "m_Controller", unity.ref(22100000, override)],
        ]),
      ),
      [UNITY.scene]: unity.unityFile(
        unity.gameObject(10, "Level"),
        unity.instance(1, variant, [[unity.nestedId(7, IDS.script), "runSpeed", 3.5]], { parent: 11 }),
      ),
    },
  });
}

const GDSCRIPT = `class_name Player
extends "res://player/mover.gd"
## It moves the player.

signal stopped(at: Vector3)
enum Gait { WALK, RUN = 2 }
const SCALES := { "usual": 1.0, "slow": 0.5 }

@export_range(0.0, 10.0) var walk_speed: float = 1.0
@export var run_speed := 2.5
@onready var tree: AnimationTree = $AnimationTree
var gait: Gait = Gait.WALK
var top: float:
	get:
		match gait:
			Gait.RUN:
				return run_speed
			_:
				return walk_speed


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("left", "right",
			"forward", "back")
	gait = Gait.RUN if Input.is_action_pressed("sprint") else Gait.WALK
	var speed: float = clampf(top * SCALES["usual"], 0.0, 20.0) \\
			* Rules.haste
	for _i in range(1):
		go(Vector3(stick.x, 0.0, stick.y) * speed, delta)
	var pace := func() -> float: return velocity.length()
	tree["parameters/Move/Space/blend_position"] = pace.call()
	tree.set("parameters/conditions/moving", stick != Vector2.ZERO)
`;

const GD_MOVER = `extends CharacterBody3D


func go(wanted: Vector3, delta: float) -> void:
	velocity = velocity.move_toward(wanted, 20.0 * delta)
	move_and_slide()
	if wanted.length() > 0.1:
		$Pip.rotation.y = atan2(wanted.x, wanted.z)
	elif not is_on_floor():
		pass
`;

export function fullGodotGame() {
  const space = new GodotText();
  const points = Object.keys(LENGTHS).flatMap((name, i) => [
    [`blend_point_${i}/node`, space.clip(name)],
    [`blend_point_${i}/pos`, ["0.0", "1.0", "3.0"][i]],
  ]);
  const root = (text) => {
    const Space = text.link("AnimationNodeBlendSpace1D", "player/space.tres");
    const Move = text.tree({ Space, Rate: ["TimeScale", ["Space"]] });
    const Aim = text.space([
      ["idle", 0, 0],
      ["walk", 0, 1],
      ["own/run", 1, 1],
    ]);
    return text.machine({ Idle: "idle", Move, Aim }, [
      ["Start", "Idle", { advance_mode: 2 }],
      ["Idle", "Move", { advance_mode: 2, advance_condition: '&"moving"', xfade_time: 0.2 }],
      ["Move", "Idle", { advance_mode: 2, advance_expression: '"velocity.length() < 0.05"' }],
    ]);
  };
  const more = (text) =>
    text.node("Pip/AnimationPlayer", null, {
      "libraries/own": text.library({ run: text.add("Animation", animation("run", LENGTHS.run)) }),
      "libraries/packed": text.link("AnimationLibrary", "models/library.res"),
    });
  const files = godotGame({
    ...{ root, more, script: GDSCRIPT, level: { run_speed: "3.5" } },
    tree: { advance_expression_base_node: 'NodePath("..")', "parameters/Move/Rate/scale": "1.0" },
    files: {
      "player/mover.gd": GD_MOVER,
      "rules.gd": "extends Node\n\nvar haste := 1.0\n",
      "player/space.tres": space.resource("AnimationNodeBlendSpace1D", {
        ...Object.fromEntries(points),
        max_space: "3.0",
      }),
      "models/library.res": readFileSync(join(CHECKOUT, "tests/loaders/games/godot/library.res")),
    },
  });
  files["project.godot"] +=
    '\n[autoload]\n\nRules="*res://rules.gd"\n\n[physics]\n\ncommon/physics_ticks_per_second=50\n';
  return files;
}

export { GODOT, UNITY };

/** The game that some files in memory are. */
export const readFiles = (files) =>
  readGame("project.godot" in files ? "godot" : "unity", {
    files: Object.keys(files),
    read: async (file, bytes) => (Object.hasOwn(files, file) ? Buffer.from(files[file]).subarray(0, bytes) : null),
  });
