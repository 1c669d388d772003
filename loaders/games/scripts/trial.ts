// One case of a character's movement, followed until nothing changes any more.

import type { Sense } from "../../../locomotion/game/formula.ts";
import type { Stick } from "./model/controls.ts";
import type { Notes, Write } from "./model/notes.ts";
import { close } from "./model/terms.ts";
import { HELD, lengthOf, Num, type Vec, ZERO } from "./model/values.ts";
import { type Subject, World } from "./model/world.ts";
import type { Expression } from "./syntax/syntax.ts";

export interface Case {
  stick: Stick;
  button: string | null;
  /** Conditions that are taken to be otherwise than they seem. */
  forced: ReadonlyMap<Expression, boolean>;
  /** Whether they are so only while it moves, as what wakes an enemy is. */
  wakes?: boolean;
  /** Whether its NavMeshAgent has a destination, whatever its scripts do. */
  sent?: boolean;
  /** m/s that its clips' root motion carries. */
  root?: number;
}

export interface Moment {
  /** m/s. `forward` and `right` are in the stick's directions. */
  senses: Record<Sense, number>;
  parameters: Map<string, number>;
}

/** How things stand once they are steady. */
export interface Steady extends Moment, Pick<Notes, "requests" | "tests" | "turns" | "frame" | "caveats"> {
  speed: Num;
  move: Write<Vec> | undefined;
  writes: Notes["parameters"];
  /** Whether its speed had stopped changing. */
  settled: boolean;
  /** From the frame before the stick moved. */
  history: Moment[];
}

/** Frames. The button follows the stick, since some scripts heed it only while moving. */
const FRAMES = { rest: 3, button: 3, calm: 6, idle: 40, most: 480 };
const CENTRED: Stick = { forward: 0, right: 0 };

export class Trial {
  readonly world: World;
  readonly moving: Steady;
  readonly resting: Steady;
  private last: Moment | undefined;

  constructor(
    subject: Subject,
    readonly given: Case,
    private readonly frames = FRAMES.most,
  ) {
    this.world = new World(subject);
    if (!given.wakes) this.world.evaluator.conditions.forced = given.forced;
    const { body } = this.world.engine;
    body.rootSpeed = given.root ?? 0;
    if (given.sent && body.agent) body.agent.destination = "assumed";
    this.world.start();
    this.resting = this.settle(CENTRED, FRAMES.rest, () => null);
    this.world.evaluator.conditions.forced = given.forced;
    this.moving = this.settle(given.stick, frames, (frame) => (frame < FRAMES.button ? null : given.button));
  }

  /** Lets go of the stick, and keeps the button down. */
  stop(): Steady {
    // What calms an enemy is no more in its own scripts than what wakes it.
    if (this.given.wakes) return this.resting;
    return this.settle(CENTRED, this.frames, () => this.given.button);
  }

  private settle(stick: Stick, most: number, buttonAt: (frame: number) => string | null): Steady {
    const { notes } = this.world;
    const history = this.last ? [this.last] : [];
    let [move, speed, calm, calmSpeed]: [Write<Vec> | undefined, Num, number, number] = [undefined, ZERO, 0, 0];
    for (let frame = 0; frame < most; frame++) {
      move = this.world.frame(stick, buttonAt(frame));
      speed = move ? lengthOf(move.value) : ZERO;
      const parameters = new Map([...notes.parameters].map(([name, { value }]) => [name, value.value]));
      const before = this.last;
      const same = (a: number, b = Number.NaN): boolean => Object.is(a, b) || Math.abs(a - b) < 1e-5;
      calmSpeed = same(speed.value, before?.senses.speed) ? calmSpeed + 1 : 0;
      calm =
        calmSpeed && [...parameters].every(([name, value]) => same(value, before?.parameters.get(name))) ? calm + 1 : 0;
      this.last = { senses: sensesOf(stick, speed.value, this.aheadOf(stick, move?.value)), parameters };
      history.push(this.last);
      const waits = speed.value === 0 && stick !== CENTRED ? FRAMES.idle : FRAMES.button + FRAMES.calm;
      if ((calm >= FRAMES.calm && frame >= waits) || calmSpeed > 180) break;
    }
    if (speed.term === null) speed = notes.limits.find(({ value }) => close(value, speed.value, HELD)) ?? speed;
    if (speed.value < 1e-3) speed = new Num(0);
    const earlier = history.at(-30)?.senses.speed ?? speed.value;
    return {
      ...(this.last as Moment),
      speed,
      move,
      history,
      settled: calmSpeed >= FRAMES.calm || close(earlier, speed.value, HELD),
      writes: new Map(notes.parameters),
      requests: new Map(notes.requests),
      turns: new Map(notes.turns),
      tests: notes.tests,
      caveats: notes.caveats,
      frame: notes.frame,
    };
  }

  private heading: Stick = { forward: 1, right: 0 };

  /** The way that it goes, in the stick's terms. It coasts on the way that it went. */
  private aheadOf(stick: Stick, velocity: Vec | undefined): Stick {
    const along = (asked: number, part: Num | undefined): number => Math.sign(asked) * Math.abs(part?.value ?? 0);
    const [forward, right] = [along(stick.forward, velocity?.z), along(stick.right, velocity?.x)];
    const found = Math.hypot(forward, right) > 1e-6 ? { forward, right } : stick;
    const size = Math.hypot(found.forward, found.right);
    if (size > 0) this.heading = { forward: found.forward / size, right: found.right / size };
    return this.heading;
  }
}

const sensesOf = (stick: Stick, speed: number, ahead: Stick): Record<Sense, number> => ({
  speed,
  forward: speed * ahead.forward,
  right: speed * ahead.right,
  input: Math.hypot(stick.forward, stick.right),
  inputForward: stick.forward,
  inputRight: stick.right,
});
