import type { Clip } from "../../animation/clip.ts";
import type { Rig } from "../../animation/rig.ts";
import { cutTrajectory } from "../../animation/trajectory.ts";
import { perObject } from "../../core/memo.ts";
import { lerp, mean, quantile } from "../../math/numbers.ts";
import { coveredSamples } from "../../math/spans.ts";
import { rotate } from "../../math/vector.ts";
import type { FootContacts } from "./contacts.ts";
import { aboveGround } from "./incline.ts";
import type { ClipMotion } from "./motion.ts";
import { PLANTED_BAND, SLIDE_RATE, SlideMeter } from "./slide.ts";
import { speedOf } from "./soles.ts";
import { carried, tracksOf } from "./tracks.ts";

/** A clip is played over, each time a little later, for about this many steps, so that where they fall on its keys does not count. */
const LEAST_STEPS = 1200;
const FINE = { seconds: 3, rate: 2 * SLIDE_RATE };

type Played = Pick<ClipMotion, "tracks" | "root">;

/** Per leg, the metres from the floor to its toe joint when the foot stands flat. */
export const flatToeHeights = ({ legs }: Rig): number[] =>
  legs.map(({ flatToe, toePoint }) => -rotate(flatToe, toePoint)[1]);

/**
 * Mean m/s at which planted toes move when the clip plays alone at its own speed, or null if no foot is ever down. No
 * tuning gets below this without locking the feet. A clip that hovers is judged as if it were lowered to the floor.
 */
export function intrinsicSlide(
  motion: ClipMotion,
  contacts: readonly FootContacts[],
  clip: Clip,
  rig: Rig,
): number | null {
  if (rig.footless) return null;
  const slide = slideOnFloor(motion, clip, rig);
  if (slide !== null || contacts.every(({ spans }) => spans.length === 0)) return slide;
  const lowest = motion.tracks.feet.map(({ ball }) => quantile(ball.y, 0.05));
  return playClip(motion, lowest, rig.legLength);
}

/** No threshold bears on it. Between keys a fast toe moves in an arc, so a short gait is posed more finely than its tracks. */
const slideOnFloor = perObject((motion: ClipMotion, clip: Clip, rig: Rig): number | null => {
  if (!motion.cycle || clip.duration > FINE.seconds) return playClip(motion, flatToeHeights(rig), rig.legLength);
  const tracks = aboveGround(tracksOf(clip, rig, FINE.rate), motion.incline);
  return playClip({ tracks, root: cutTrajectory(motion.root, tracks.count) }, flatToeHeights(rig), rig.legLength);
});

/** The mean slide, with each toe `standing` so many metres above the ground. `watch` is called after each step. */
function playClip(
  { tracks, root }: Played,
  standing: readonly number[],
  legLength: number,
  watch?: (meter: SlideMeter, time: number) => void,
): number | null {
  const balls = tracks.feet.map(({ ball }) => carried(ball, root));
  const meter = new SlideMeter(balls.length, legLength);
  const toes = new Float64Array(3 * balls.length);
  const [last, stride] = [tracks.count - 1, tracks.rate / SLIDE_RATE];
  const plays = watch ? 1 : Math.ceil((LEAST_STEPS * stride) / Math.max(1, last));
  const [sine, cosine] = [Math.sin(root.yaw[last]), Math.cos(root.yaw[last])];
  for (let play = 0; play < plays && last > 0; play++) {
    const first = (stride * (play + 0.5)) / plays;
    meter.cut();
    // A loop's last step is across its seam, into the next lap.
    for (let at = first; at < last + (tracks.loop ? stride : 0); at += stride) {
      const within = at % last;
      const i = Math.floor(within);
      for (let foot = 0; foot < balls.length; foot++) {
        const ball = balls[foot];
        const x = lerp(ball.x[i], ball.x[i + 1], within - i);
        const z = lerp(ball.z[i], ball.z[i + 1], within - i);
        toes[3 * foot] = at < last ? x : root.x[last] + x * cosine + z * sine;
        toes[3 * foot + 1] = lerp(ball.y[i], ball.y[i + 1], within - i) - standing[foot];
        toes[3 * foot + 2] = at < last ? z : root.z[last] + z * cosine - x * sine;
      }
      meter.step(toes, 1 / SLIDE_RATE);
      watch?.(meter, at / tracks.rate);
    }
  }
  return meter.mean;
}

/**
 * Mean m/s by which soles in contact miss the ground's pace, or null if there are none. It says how well the feet agree
 * on a speed. Unlike slide, it leaves out a toe that skims the floor as it swings.
 */
export function contactSkid(
  { soles, tracks }: Pick<ClipMotion, "soles" | "tracks">,
  contacts: readonly FootContacts[],
  legLength: number,
): number | null {
  const [planted, down]: number[][] = [[], []];
  soles.forEach(([heel, toe], foot) => {
    const last = heel.height.length - 1;
    const touching = coveredSamples(contacts[foot].spans, tracks.rate, last);
    for (let i = 0; i < last; i++) {
      if (!touching[i]) continue;
      if (toe.height[i] < PLANTED_BAND * legLength) planted.push(speedOf(toe, i));
      down.push(Math.min(speedOf(heel, i), speedOf(toe, i)));
    }
  });
  // Some characters go on their heels, and some clips hover.
  const speeds = planted.length > down.length / 4 ? planted : down;
  return speeds.length > 0 ? mean(speeds) : null;
}
