// A Unity Animator's base layer or a Godot AnimationTree, as far as it moves the legs. It is plain data.

import type { Formula, Place } from "./formula.ts";

/** A take of a model file, as the engine's import settings make a clip of it. */
export interface GameClip {
  /** As the engine shows it. */
  name: string;
  /** From the game's folder; null where the reference leads nowhere. */
  file: string | null;
  /** As the file itself names it; null for the file's only or first take. */
  take: string | null;
  /** The part that is used: in frames on the file's own clock and at its rate, or in seconds from the take's start. */
  cut?: { from: number; to: number; unit: "frames" | "seconds" };
  loop: boolean;
  mirror?: boolean;
  /**
   * What becomes of its travel over the ground. `extracted` is taken out of the pose, and moves the character only under
   * root motion. `posed` stays in the pose, so the model walks off its capsule and snaps back.
   */
  travel: "extracted" | "posed";
  /** Radians to the left by which the import turns it, before any mirroring. */
  turn?: number;
  /** Where the import first turns it so that its body faces forward, as Unity's Body Orientation does: at its start, or on average. */
  facesBody?: "start" | "mean";
  /** Why it cannot be played, where the reader knows: a missing file, a Git LFS pointer, a binary resource. */
  problem?: string;
}

export interface ClipNode {
  kind: "clip";
  clip: GameClip;
  /** A fraction of its length that it starts at. */
  cycleOffset?: Formula;
  /** Seconds that one pass takes whatever the clip's own length, as with Godot's stretched custom timeline. */
  length?: Formula;
  /** A time scale of its own that the game could be given. No file holds its number yet, and until then it is 1. */
  addedScale?: Formula;
  /** Unity's Foot IK, which is not played. */
  footIk?: boolean;
}

export interface BlendPoint {
  /** Its threshold, or its position. */
  x: Formula;
  y?: Formula;
  node: GraphNode;
  /** Where a script puts it there at run time. */
  place?: Place;
}

export interface BlendNode {
  kind: "blend";
  name: string;
  /**
   * `linear` is 1D, which Godot's Blend2 and Blend3 are too, with points that no file holds. `nearest` is a discrete
   * blend space. The next three are Unity's 2D types, and `triangles` is Godot's. `direct` takes each point's `x` as its
   * weight.
   */
  method:
    | "linear"
    | "nearest"
    | "simple-directional"
    | "freeform-directional"
    | "freeform-cartesian"
    | "triangles"
    | "direct";
  /** Where in the blend it is. */
  x: Formula;
  y?: Formula;
  points: BlendPoint[];
  /** By index into `points`, where the file lists them. Without, the engine triangulates. */
  triangles?: [number, number, number][];
  /**
   * `normalized`: all points are at one fraction of their lengths, which advances by the weighted length.
   * `running`: each has its own clock. `paused`: likewise, and a point's stops while it has no weight.
   */
  clock: "normalized" | "running" | "paused";
}

/** Unity's Speed and Time Scale, and Godot's TimeScale node. Below 0 it plays backwards. */
export interface TimeScaleNode {
  kind: "timeScale";
  scale: Formula;
  node: GraphNode;
}

export interface Transition {
  /** null is any state. */
  from: string | null;
  to: string;
  /** It is taken once this is true. A script that names a state to go to is one more transition. */
  when: Formula;
  /** The fraction of `from` that must have played first. */
  exitTime?: number;
  /** Its crossfade: in seconds, or as a fraction of `from`. */
  fade: number;
  fadeUnit?: "fraction";
  /** The fraction of `to` that it starts at, or `same` for where `from` is. The default is 0. */
  offset?: number | "same";
  /** Whether it may cut another crossfade short, as a script's call and one from any state do. */
  interrupts?: boolean;
}

/** A state machine, with any inside it made flat. Godot's Transition node and a bare AnimationPlayer are these too. */
export interface MachineNode {
  kind: "machine";
  /** What scripts call it: empty for Unity's, and for Godot's the path of its parameters, such as "parameters/Move". */
  name: string;
  start: string;
  /** A state's node is null where it plays nothing. */
  states: { name: string; node: GraphNode | null }[];
  /** In the order in which the engine tries them. */
  transitions: Transition[];
}

/** `place` is where the controller or scene holds it. */
export type GraphNode = (ClipNode | BlendNode | TimeScaleNode | MachineNode) & { place?: Place };

export function childrenOf(node: GraphNode): GraphNode[] {
  if (node.kind === "blend") return node.points.map((point) => point.node);
  if (node.kind === "machine") return node.states.flatMap((state) => state.node ?? []);
  return node.kind === "timeScale" ? [node.node] : [];
}

/** A node and all those under it. */
export const nodesOf = (node: GraphNode): GraphNode[] => [node, ...childrenOf(node).flatMap(nodesOf)];
