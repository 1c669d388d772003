// What scripts do to an Animator, an AnimationTree or an AnimationPlayer.

import type { Body } from "./body.ts";
import type { Cast } from "./cast.ts";
import { CALL_RATE, type Notes, PLAY_RATE } from "./notes.ts";
import type { Rewrite, ScriptSetting } from "./script-use.ts";
import {
  isLost,
  LOST,
  Num,
  num,
  ONE,
  over,
  plain,
  scaled,
  Thing,
  Turn,
  Unknown,
  type Value,
  Vec,
  vec,
  ZERO,
} from "./values.ts";

/** The path of a state machine's playback object starts with this. */
const PLAYBACK = "$playback:";

export class Animation {
  constructor(
    private readonly cast: Cast,
    private readonly notes: Notes,
    private readonly setting: ScriptSetting,
    private readonly body: Body,
  ) {}

  /** An Animator that could not be traced to any object is taken to be the character's. */
  private owns(of: Thing | Unknown): boolean {
    return of instanceof Thing ? this.cast.animates(of) : /anim[^.]*$/i.test(of.path);
  }

  private parameter(name: string): Num {
    return this.notes.parameters.get(name)?.value ?? ZERO;
  }

  get(of: Thing | Unknown, name: string): Value | undefined {
    if (name.startsWith("parameters/")) {
      if (name.endsWith("/playback")) return new Unknown(PLAYBACK + name.replace(/\/playback$/, ""));
      if (name.endsWith("/current_state"))
        return this.notes.requests.get(name.replace(/\/\w+$/, ""))?.value.state ?? "";
      if (!this.setting.parameters.includes(`${name}:x`)) return this.parameter(name);
      return new Vec(this.parameter(`${name}:x`), this.parameter(`${name}:y`), ZERO, true);
    }
    if (plain(name) === "currentanimation" && this.owns(of)) return this.notes.requests.get("")?.value.state ?? "";
    if (/^(deltaposition|rootposition)$/.test(plain(name)) && this.owns(of)) return this.body.rootStep();
    // Its `velocity` is that of the root motion.
    if (name === "velocity" && !this.cast.godot && this.owns(of))
      return scaled(this.body.rootStep(), over(ONE, this.body.delta()));
    return undefined;
  }

  set(of: Thing | Unknown, written: string, value: Value): void {
    const name = plain(written);
    if (written.startsWith("parameters/")) {
      if (written.endsWith("/transition_request")) this.request(written.replace(/\/\w+$/, ""), value, false);
      else if (value instanceof Vec || this.setting.parameters.includes(`${written}:x`))
        for (const axis of ["x", "y"] as const) this.feed(`${written}:${axis}`, vec(value)[axis]);
      else this.feed(written, value);
    } else if (this.owns(of)) {
      if (/^(speed|speedscale|playbackspeed)$/.test(name)) this.feed(PLAY_RATE, value);
      if (name === "applyrootmotion") this.rewrite("rootMotion", undefined, num(value));
      if (name === "currentanimation") this.request("", value, false);
    } else if (of instanceof Unknown && /\.children\.[^.]*$/.test(of.path)) {
      const index = Number(of.path.split(".").at(-1));
      const point = this.notes.clip ?? (Number.isNaN(index) ? undefined : index);
      if (name === "position") for (const axis of ["x", "y"] as const) this.rewrite(axis, point, vec(value)[axis]);
      if (name === "threshold" || name === "timescale")
        this.rewrite(name === "threshold" ? "x" : "timeScale", point, num(value));
    }
  }

  call(of: Thing | Unknown, name: string, args: Value[]): Value | undefined {
    const [first, second, third] = args;
    if (of instanceof Unknown && of.path.startsWith(PLAYBACK)) {
      const machine = of.path.slice(PLAYBACK.length);
      if (name === "travel" || name === "start") this.request(machine, first, name === "travel");
      return name === "getcurrentnode" ? this.notes.requests.get(machine)?.value.state : undefined;
    }
    if (name === "getrootmotionposition") return this.body.rootStep();
    if (name === "getrootmotionrotation") return new Turn();
    if (!this.owns(of)) return undefined;
    if (name === "applybuiltinrootmotion") return this.body.call(this.cast.at(""), "move", [this.body.rootStep()]);
    if (typeof first === "string" && /^get(float|bool|integer)$/.test(name)) return this.parameter(first);
    if (typeof first === "string" && /^set(float|bool|integer)$/.test(name)) {
      this.feed(first, second, args.length === 4 ? { damping: num(third).value } : {});
    } else if (typeof first === "string" && name === "settrigger") {
      // The last one that was set stands for the state that it led to.
      for (const [other, { isTrigger }] of this.notes.parameters) if (isTrigger) this.feed(other, ZERO, { isTrigger });
      this.feed(first, ONE, { isTrigger: true });
    } else if (/^(play|playbackwards|playinfixedtime|crossfade(infixedtime)?)$/.test(name)) this.play(name, args);
    else if (name === "getcurrentanimation") return this.get(of, "currentanimation");
    else return undefined;
    return null;
  }

  private play(name: string, [state, second, third]: Value[]): void {
    const isUnity = !this.cast.godot;
    const fades = !isUnity || name.startsWith("crossfade");
    // Other layers leave the legs alone.
    if (isUnity && num(fades ? third : second).value > 0) return;
    const fade = fades ? num(second).value : 0;
    this.request("", state, false, fade >= 0 ? fade : undefined);
    if (!isUnity && (third || name === "playbackwards" || this.ratesOnPlay)) {
      this.ratesOnPlay = true;
      this.feed(CALL_RATE, third ?? new Num(name === "play" ? 1 : -1));
    }
  }

  /** Whether `play` has been given a speed, which the next `play` without one puts back to 1. */
  private ratesOnPlay = false;

  private feed(name: string, value: Value | undefined, more: { damping?: number; isTrigger?: boolean } = {}): void {
    this.notes.parameters.set(name, { ...this.notes.write(isLost(value) ? LOST : num(value)), ...more });
  }

  private request(machine: string, state: Value | undefined, travels: boolean, fade?: number): void {
    if (typeof state === "string" && state)
      this.notes.requests.set(machine, this.notes.write({ state, travels, fade }));
  }

  private rewrite(field: Rewrite["field"], of: Rewrite["of"], value: Num): void {
    this.notes.rewrites.set(`${field} ${of}`, { field, of, value, place: this.notes.place });
  }
}
