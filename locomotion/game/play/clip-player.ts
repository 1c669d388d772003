import { rootMotionAt } from "../../../animation/clip.ts";
import { clamp } from "../../../math/numbers.ts";
import { STEP } from "../../motor/input.ts";
import type { ClipFeet } from "../../moveset/clip-feet.ts";
import { evaluate } from "../formula.ts";
import { clipKey } from "../game-set.ts";
import type { ClipNode, GraphNode } from "../graph.ts";
import { feetOf } from "./game-clips.ts";
import type { Gap, NodePlayer, PlayedClip, Playing } from "./playing.ts";

export class ClipPlayer implements NodePlayer {
  readonly children = [];
  /** Passes since it began. */
  private phase = 0;
  /** Seconds of the clip that the engine has, and seconds that it takes over them. */
  private readonly duration: number;
  private length = 1;
  private readonly gaps: Gap[];
  private readonly playable: boolean;
  private played: PlayedClip | null = null;

  constructor(
    readonly node: ClipNode & GraphNode,
    private readonly playing: Playing,
  ) {
    const { clips, engine } = playing.set;
    const clip = clips[clipKey(node.clip)];
    // Baking adds the closing key that a loop lacks. Godot's loop ends at the last key that the file has.
    const added = engine === "godot" && clip?.seam === "wrapped" ? 1 / clip.fps : 0;
    this.duration = clip ? clip.duration - added : 1;
    this.playable = clip !== undefined;
    this.gaps = clip ? playing.unknownIn([node.length ?? 0]) : [{ kind: "clip", clip: node.clip }];
  }

  prepare(): number {
    const { length = this.duration, addedScale = 1 } = this.node;
    const { now } = this.playing;
    this.length = Math.max(STEP, evaluate(length, now) / (Math.abs(evaluate(addedScale, now)) || 1));
    return this.length;
  }

  play(rate: number, weight: number): void {
    const { node, playing, duration } = this;
    const offset = evaluate(node.cycleOffset ?? 0, playing.now);
    const before = this.phase + offset;
    const unheld = before + (rate * STEP) / this.length;
    const after = node.clip.loop ? unheld : clamp(unheld, 0, 1);
    this.phase = after - offset;
    playing.note(this.gaps, weight);
    if (weight <= 0 || !this.playable) return;
    this.played ??= this.firstPlayed();
    const { played } = this;
    played.time = (node.clip.loop ? after - Math.floor(after) : after) * duration;
    played.rate = (rate * duration) / this.length;
    played.weight = weight;
    played.held = after !== unheld;
    played.left = this.rootAt(played.feet, after, "x") - this.rootAt(played.feet, before, "x");
    played.ahead = this.rootAt(played.feet, after, "z") - this.rootAt(played.feet, before, "z");
    playing.clips[playing.count++] = played;
  }

  seek(fraction: number): void {
    this.phase = fraction;
  }

  private firstPlayed(): PlayedClip {
    const { node } = this;
    const feet = feetOf(this.playing.set, node.clip) as ClipFeet;
    return { node, feet, time: 0, rate: 0, weight: 0, held: false, left: 0, ahead: 0 };
  }

  private rootAt({ clip }: ClipFeet, phase: number, channel: "x" | "z"): number {
    const laps = Math.floor(phase);
    return (
      laps * rootMotionAt(clip, this.duration, channel) + rootMotionAt(clip, (phase - laps) * this.duration, channel)
    );
  }
}
