import { LEG_IK, type LegIkSettings } from "../../animation/leg-ik.ts";

/**
 * How locked feet move. "Legs" are multiples of thigh plus shin, so one record suits a fox and a giant.
 * The values trade planted time against jolts at the knee, and docs/accuracy.md has the limits that they must keep.
 */
export const FOOT_LOCK = {
  /** Legs. A toe moves over the ground only while it is at least this high. This clearance is what decides slide. */
  clearance: 0.023,
  /** Legs. A swinging toe is held up to this, since many clips skim the floor. */
  swingLift: 0.057,
  /** Legs. And one that steps by itself to this, so that the step reads as one. */
  stepLift: 0.11,
  /** Seconds, a half-life: that lift going up in a swing. Slower holds the foot back, and faster jolts the knee. */
  liftUp: 0.028,
  /** Seconds, a half-life: going up in a step, which has further to go. */
  stepUp: 0.06,
  /** Seconds, a half-life: coming down. It is quick, since until then the foot does not count as planted. */
  liftDown: 0.012,
  /** Legs. The floor under a toe is rounded over this much, so that a clip that dips through it meets it softly. */
  floorRounding: 0.03,
  /** Of that rounding. At rest the floor sits this much lower, so that its rounded corner does not raise a standing foot. */
  floorSink: 0.5,
  /** Clearances. From this height up a leg may fall short of its goal sooner than straighten, which is no slide there. */
  softAbove: 2.1,

  /** Seconds. The lift begins this long before the clip's own, so that the toe is clear when the clip moves it. */
  liftLead: 0.014,
  /** Clearances. A clip is lifting its toe once it is about to have it this high. */
  risingAbove: 0.72,
  /** Legs. A foot whose clip drags it along the floor stays planted until it has been left this far behind. */
  dragged: 0.07,
  /** Seconds, a half-life: a released foot's distance from its clip. */
  release: 0.044,

  /** Seconds over which a foot brakes towards its next place. */
  landing: 0.075,
  /** Seconds before its contact by which it is to have done so. */
  landingLead: 1 / 120,
  /** Seconds. The quickest that it does so on the move, when it is late. */
  lateLanding: 0.05,
  /** Seconds. It may be still this much before its contact if its clip has it near the floor, and so need no holding up. */
  earlyLanding: 0.02,
  /** Seconds. What is left of a stance is not worth landing for if it is shorter. */
  shortestStance: 0.06,
  /** Landings. One is called off when its contact has moved this far away. */
  calledOff: 2,
  /** Legs. A foot this near its place, as in a jump on the spot, needs no holding up. */
  arrived: 0.002,
  /** Clearances. While a landed toe is higher than this it is the heel that stays put, and the toe rolls down over it. */
  heelAbove: 1.3,

  /** Legs. A resting foot steps once it is this far out of place, so that a stop ends in the idle's stance. */
  misplaced: 0.1,
  /** Radians. Or once it is twisted this far, as after a turn on the spot. */
  twisted: 0.35,
  /** Radians. Any foot lets go at this twist, before the leg winds round. */
  wrenched: 2.2,
  /** Legs. Or this far from where its clip has it. */
  torn: 0.7,
  /** Radians that a planted foot gives on its ball as the body turns over it, which spares the knee. */
  twistGive: 0.35,
  /** Seconds that a foot's own step takes. */
  stepTime: 0.25,
  /** Steps. A foot puts itself right only with this long to go until it lifts anyway. */
  stepRoom: 2,
  /** Seconds, a half-life: a stepping foot's distance from its clip. */
  stepRelease: 0.075,
  /** Of a step. The foot is held high until this much is left. */
  stepHigh: 0.4,
  /** Radians a second. A faster turn is a pivot, which needs a foot on the ground to push against. */
  pivotRate: 8.4,
  /** Seconds that the hop takes with which a foot catches up in a pivot. */
  hopTime: 0.03,
  /** Clearances. A hop becomes a swing once the clip has the toe this high. */
  hopBelow: 0.5,

  /** Legs. The most that the pelvis comes down on level ground. More reads as a crouch. */
  mostDrop: 0.11,
  /** Of that. In a pivot, a foot counts on this much of it before it lets go. */
  pivotDrop: 0.8,
  /** Seconds, a half-life: the pelvis's way down and up. */
  pelvisHalfLife: 0.025,
  /** Of the leg's whole span. A planted foot lets go sooner than be pulled this far, where the knee would snap straight. */
  strained: 0.97,
  /** Seconds ahead that it looks for that, since it must rise before it can move. */
  strainAhead: 0.02,
  /** Of the clip's own reach. A leg that its clip stretches as far is not strained. */
  strainMargin: 1.02,

  /** Legs. By this height a foot no longer lies along the slope, and in the air keeps to the body whatever passes below. */
  levelAbove: 0.5,
  /** Seconds ahead that a swinging foot looks for a stair, so that it is up before it gets there. */
  stairAhead: 0.06,
  /** Seconds, a half-life: the jolt of a stair under a foot. */
  stairHalfLife: 0.025,
  /** Rise over run. Ground that departs from its slope by more than this is a stair. */
  slopeChange: 0.15,
  /** Legs. Ground further than this from the body's is a ledge or a wall, and the foot stays with the body. */
  ledge: 0.7,
  /** Legs between the samples that give the slope: about half a foot. */
  slopeSpan: 0.05,

  // The rest is for a game's own animation, whose timing has to be read from its contacts.

  /** Of the playing clips' weight. With less than this on those in which a foot steps, it stands. */
  steppingAbove: 0.1,
  /** Seconds, a half-life: a foot's cadence, as measured from its phase. */
  cadenceHalfLife: 0.03,
  /** Cycles a second. A phase that moves faster has jumped, and one that moves slower has stopped. */
  fastestCadence: 8,
  slowestCadence: 0.05,
  /** Legs. How far a foot may land from where its clip does, to suit the rest of its stance. */
  mostCentring: 0.04,
  /** Legs. A toe does not plant while the pose has it higher. */
  plantsBelow: 0.15,
  /** Legs a second. It is taken to come down at least this fast. */
  descent: 3,
  /** Seconds for which feet stay up while the body has no ground to land on. */
  overTheEdge: 0.2,
  /** Seconds, a half-life: the body's velocity, which stutters where it moves in physics ticks. */
  bodyHalfLife: 0.012,
  /** Legs a second. A slower body is at rest. */
  still: 0.1,
  /** Legs. A body that has left the ground is only going down a stair until it is this high, unless it rises. */
  fallingAbove: 0.45,
  /** Legs. A body that is this far from where its velocity would have taken it has been teleported. */
  teleport: 1.5,

  ik: LEG_IK as LegIkSettings,
};

export type FootLockSettings = Readonly<typeof FOOT_LOCK>;

/** What the ports have. An engine's frames are longer than the controller's steps, so a foot brakes over more time, and later. */
export const GAME_LOCK: FootLockSettings = {
  ...FOOT_LOCK,
  landing: 0.09,
  landingLead: 0.004,
  earlyLanding: 0,
  strainAhead: 0.012,
};
