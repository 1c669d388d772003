// How Unreal plays a blend space and moves a character, written from its source and with nothing of the exporter's.

const STEP = 1 / 60;

/** A Curve Table's CSV, as a function of a row's name and a key. */
export function curveTable(csv) {
  const [[, ...header], ...lines] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const keys = header.map(Number);
  const rows = new Map(lines.map(([name, ...values]) => [name, values.map(Number)]));
  return (name, key) => {
    const values = rows.get(name);
    const next = keys.findIndex((each) => each > key);
    if (next < 0) return values.at(-1);
    return (
      values[next - 1] + ((values[next] - values[next - 1]) * (key - keys[next - 1])) / (keys[next] - keys[next - 1])
    );
  };
}

/** A clip's markers over all its loops: the seconds and the name of marker `index`, which may be any whole number. */
function markerAt({ markers, length }, index) {
  const loops = Math.floor(index / markers.length);
  const { name, time } = markers[index - loops * markers.length];
  return { name, time: time + loops * length };
}

/**
 * The mean speed that the feet show, after UBlendSpace::TickAssetPlayer. The heaviest sample leads at its own rate. For
 * each marker that it passes, the other goes on to its next of that name, and then as far towards the following one.
 * `samples` lie at 1, 2, 3 and on, as `{ length, rateScale, stride, markers: [{ name, time }] }`.
 */
export function playedSpeed(samples, pace, playRate, seconds = 60) {
  const lower = Math.min(Math.floor(pace), samples.length);
  const blended = [{ ...samples[lower - 1], weight: 1 - (pace - lower) }];
  if (pace > lower) blended.push({ ...samples[lower], weight: pace - lower });
  const [leader, follower] = blended.sort((a, b) => b.weight - a.weight);
  const start = leader.markers[0];
  let [time, passed] = [start.time, 0];
  const followedFrom = follower?.markers.findIndex(({ name }) => name === start.name);
  let followed = followedFrom;
  for (let tick = 0; tick < seconds / STEP; tick++) {
    time += STEP * playRate * leader.rateScale;
    while (markerAt(leader, passed + 1).time <= time) {
      const { name } = markerAt(leader, ++passed);
      if (follower)
        do followed++;
        while (markerAt(follower, followed).name !== name);
    }
  }
  const metres = ({ weight, stride, length }, played) => (weight * stride * played) / length;
  if (!follower) return metres(leader, time - start.time) / seconds;
  const [before, after] = [passed, passed + 1].map((index) => markerAt(leader, index).time);
  const [from, to] = [followed, followed + 1].map((index) => markerAt(follower, index).time);
  const reached = from + ((to - from) * (time - before)) / (after - before);
  return (
    (metres(leader, time - start.time) + metres(follower, reached - markerAt(follower, followedFrom).time)) / seconds
  );
}

const DEFAULTS = {
  max_walk_speed: 600,
  max_acceleration: 2048,
  ground_friction: 8,
  braking_friction_factor: 2,
  braking_deceleration_walking: 2048,
  braking_deceleration_falling: 0,
  falling_lateral_friction: 0,
  air_control: 0.05,
  air_control_boost_multiplier: 2,
  air_control_boost_velocity_threshold: 25,
  jump_z_velocity: 420,
  gravity_scale: 1,
};

/** One step of UCharacterMovementComponent::CalcVelocity, in cm/s. `input` is a unit vector, or null. */
export function nextVelocity(properties, [x, y], input, falling, step) {
  const movement = { ...DEFAULTS, ...properties };
  const speed = Math.hypot(x, y);
  const friction = falling ? movement.falling_lateral_friction : movement.ground_friction;
  if (!input) {
    const braking = falling ? movement.braking_deceleration_falling : movement.braking_deceleration_walking;
    const left = Math.max(0, speed - (friction * movement.braking_friction_factor * speed + braking) * step);
    return speed > 0 ? [(x * left) / speed, (y * left) / speed] : [0, 0];
  }
  const boosted = movement.air_control_boost_multiplier > 0 && speed < movement.air_control_boost_velocity_threshold;
  const control = falling
    ? Math.min(1, movement.air_control * (boosted ? movement.air_control_boost_multiplier : 1))
    : 1;
  const next = [x, y].map(
    (v, i) =>
      v - (v - input[i] * speed) * Math.min(1, friction * step) + input[i] * control * movement.max_acceleration * step,
  );
  return next.map((v) => v * Math.min(1, movement.max_walk_speed / Math.hypot(...next)));
}

/** The height in cm of a jump in PhysFalling, which moves by the mean velocity of each step. */
export function jumpHeight(properties) {
  const { jump_z_velocity, gravity_scale } = { ...DEFAULTS, ...properties };
  let height = 0;
  for (let velocity = jump_z_velocity; velocity > 0; velocity -= 980 * gravity_scale * STEP)
    height += Math.max(0, velocity - (980 * gravity_scale * STEP) / 2) * STEP;
  return height;
}
