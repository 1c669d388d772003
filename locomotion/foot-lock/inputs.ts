// What the foot lock is told each step. Metres, seconds and radians, in world space with +Y up.

/** Where the character is and how it moves, as a game's capsule would say. */
export interface Root {
  /** `y` is the level that it stands on, or has reached under gravity. */
  x: number;
  y: number;
  z: number;
  /** From +Z, positive to the left, and its change a second. */
  yaw: number;
  yawRate: number;
  /** m/s. */
  vx: number;
  vz: number;
  /** The height of the ground under it. */
  ground: number;
  /** Whether gravity has it, so that `y` is no floor for its feet. */
  falling: boolean;
}

/** What the playing clips mean one foot to do next. Infinity is never. */
export interface FootTiming {
  /** Seconds until it should be down (0 if it should be now), and until it should lift after that. */
  toPlant: number;
  toLift: number;
  /** Seconds until it should be down again, were it to miss that. */
  toNextPlant: number;
  /** Whether `x` and `z` say where its toe belongs when it is down. If not, it lands wherever the pose has it. */
  placed: boolean;
  x: number;
  z: number;
  /** Whether the character is at rest, so that a foot out of place has to step by itself. */
  resting: boolean;
}

export interface Ground {
  groundHeight(x: number, z: number): number;
}

export const createRoot = (): Root => ({
  x: 0,
  y: 0,
  z: 0,
  yaw: 0,
  yawRate: 0,
  vx: 0,
  vz: 0,
  ground: 0,
  falling: false,
});

/** A foot that stands where it is. */
export const createFootTiming = (): FootTiming => ({
  toPlant: 0,
  toLift: Infinity,
  toNextPlant: Infinity,
  placed: false,
  x: 0,
  z: 0,
  resting: true,
});
