import type { NumberParameter, Parameter } from "../../../../core/parameters.ts";

type Span = readonly [number, number];

/** Declares the numbers of one group. `limits` are what is accepted at all, and `range` what the slider covers. */
const within =
  (group: string, whole = false) =>
  (label: string, value: number, unit: string, range: Span, limits: Span, help: string): NumberParameter<never> => ({
    label,
    default: value,
    unit,
    range,
    limits,
    help,
    group,
    ...(whole && { whole }),
  });

const [budget, fill, site, score, waking, outcome, explorer, caves, natural, runs] = [
  ...["Budget", "Fill", "Site", "Score", "Waking", "Outcome", "Explorer", "Caves", "Natural spawning", "Runs"],
].map((group) => ({ number: within(group), count: within(group, true) }));

const DAY = 86_400;
const FRACTION: Span = [0, 1];

export const RULES = ["flood", "hidden", "sight", "natural"] as const;

// biome-ignore format: one parameter to a line reads as a table
export const ENCOUNTER_PARAMETERS = {
  "director.rule": { label: "Rule", choices: RULES, group: "Rule", help: "How a site is picked: by a flood fill, out of the player's sight, in clear sight, or by random spawning." },

  "director.thresholdMin": budget.number("Shortest wait", 1200, "s", [60, 7200], [1, DAY], "The least time spent exploring before a creature is due for a player."),
  "director.thresholdMax": budget.number("Longest wait", 3600, "s", [60, 7200], [1, DAY], "The most time before one is due. Each wait is drawn evenly between the shortest and this."),
  "director.headStart": budget.number("Head start", 1200, "s", [0, 3600], [0, DAY], "A run starts with up to this much of the wait already gone."),
  "director.refund": budget.number("Retry after", 300, "s", [10, 1800], [0, DAY], "After a creature is missed, the next is due in this time."),
  "director.countedSpeed": budget.number("Counts from", 0.5, "blocks/s", [0, 5], [0, 100], "Time counts only below ground, at this speed or more."),
  "director.searchEvery": budget.number("Search every", 10, "s", [1, 60], [0.05, DAY], "The least time between one player's searches."),
  "director.spacing": budget.number("Spacing", 48, "blocks", [8, 128], [1, 1000], "No search runs with one of these creatures this near, and a leftover one is removed beyond it."),

  "director.fillCells": fill.count("Most cells", 2048, "", [128, 8192], [1, 200_000], "The flood fill that looks for a site stops after this many open cells."),
  "director.fillDepth": fill.count("Deepest", 32, "steps", [8, 64], [1, 250], "The flood fill stops this many steps from the player."),
  "director.gridReach": fill.count("Grid reach", 32, "blocks", [8, 64], [1, 100], "The grid reaches this far to each side: 32 makes it 65 wide."),
  "director.gridHeight": fill.count("Grid height", 16, "blocks", [4, 32], [1, 100], "The grid reaches this far up and down: 16 makes it 33 high."),
  "director.bandMin": fill.count("Band from", 16, "steps", [2, 48], [1, 250], "The fewest steps from the player at which a site may lie. For the hidden and sight rules it is a straight distance."),
  "director.bandMax": fill.count("Band to", 32, "steps", [4, 64], [1, 250], "The most steps from the player at which a site may lie."),
  "director.samples": fill.count("Samples", 32, "", [1, 256], [1, 10_000], "How many places a search by the hidden or sight rule tries."),

  "director.trailGap": site.number("Gap from the trail", 12, "blocks", [0, 32], [0, 250], "A site is more than this far from anywhere that the player lately stood."),
  "director.trailTime": site.number("Trail memory", 180, "s", [0, 600], [0, 1200], "How long a place stays on the player's trail."),
  "director.inhabitedMax": site.number("Inhabited under", 600, "s", [30, 3600], [1, 1e7], "A site's chunk has been inhabited for less than this."),
  "director.inhabitedReach": site.count("Inhabited reach", 1, "chunks", [0, 8], [0, 16], "A player inhabits the chunks up to this far from their own."),
  "director.belowY": site.count("Below y", 50, "", [10, 80], [1, 1000], "A site lies below this height."),
  "director.cover": site.count("Cover", 8, "blocks", [0, 40], [0, 1000], "A site lies at least this far under the surface."),

  "director.headingWeight": score.number("Heading", 1, "", [0, 3], [0, 100], "The worth of lying the way that the player is going."),
  "director.headingTime": score.number("Heading memory", 2, "s", [0.2, 15], [0.05, 600], "The time over which the heading is smoothed."),
  "director.depthWeight": score.number("Depth", 0.5, "", [0, 3], [0, 100], "The worth of lying at the best depth."),
  "director.bestDepth": score.count("Best depth", 24, "steps", [2, 64], [1, 250], "The depth that scores highest."),
  "director.verticalWeight": score.number("Level", 0.5, "", [0, 3], [0, 100], "The worth of lying at the player's height."),
  "director.sideWeight": score.number("Side", 0.3, "", [0, 3], [0, 100], "The worth of lying a little to the side of the path, so that it has time to emerge."),
  "director.sideMin": score.number("Side from", 2, "blocks", [0, 8], [0, 250], "The least offset that earns the whole Side score."),
  "director.sideMax": score.number("Side to", 4, "blocks", [0, 12], [0, 250], "The greatest offset that earns the whole Side score."),

  "director.wakeRange": waking.number("Wakes within", 5, "blocks", [1, 16], [0, 250], "It wakes for a player this near who could see it."),
  "director.wakeAlways": waking.number("Always within", 2, "blocks", [0, 8], [0, 250], "This near, it wakes with no ray cast."),
  "director.emergeTime": waking.number("Emerges in", 1, "s", [0.1, 4], [0.05, 60], "How long it takes to emerge, and to burrow. A second is 20 ticks."),
  "director.fleeSpeed": waking.number("Flees at", 5, "blocks/s", [1, 12], [0.1, 20], "Its speed over dry floor."),
  "director.fleeTime": waking.number("Flees for", 3, "s", [0, 15], [0, 600], "How long it flees before it burrows."),
  "director.drownTime": waking.number("Drowns by", 20, "s", [1, 120], [0.05, DAY], "Under water it is dead by this time."),

  "director.lease": outcome.number("Lease", 180, "s", [10, 600], [1, DAY], "A creature that is not met in this time is abandoned."),
  "director.abandonRange": outcome.number("Abandoned at", 48, "blocks", [16, 128], [1, 1000], "A creature is abandoned once its player is this far from it."),

  "explorer.speeds": { label: "Speeds", choices: ["stock", "tuned"], group: "Explorer", help: "The two speeds below, or the character's tuned walk and run speeds." },
  "explorer.walkSpeed": explorer.number("Walks at", 4.3, "blocks/s", [0.5, 10], [0.01, 25], "Its usual speed."),
  "explorer.sprintSpeed": explorer.number("Sprints at", 5.6, "blocks/s", [0.5, 12], [0.01, 25], "Its speed in a sprint."),
  "explorer.sprintShare": explorer.number("Sprints", 0.3, "", FRACTION, FRACTION, "The fraction of its stretches that are sprints."),
  "explorer.curiosity": explorer.number("Curiosity", 0.9, "", FRACTION, FRACTION, "How often it takes the way that it has left alone longest, rather than any."),
  "explorer.straightness": explorer.number("Straightness", 0.7, "", FRACTION, FRACTION, "Among ways that are as new, how much it prefers to keep straight on."),
  "explorer.idleEvery": explorer.number("Idles every", 60, "s", [5, 600], [1, 1e7], "Mean time on the move between stops."),
  "explorer.idleFor": explorer.number("Idles for", 15, "s", [0, 120], [0, 3600], "The mean length of a stop."),
  "explorer.surfaceEvery": explorer.number("Surfaces every", 1800, "s", [120, 7200], [10, 1e7], "Mean time on the move before it makes for the nearest entrance."),
  "explorer.leaveEvery": explorer.number("Leaves every", 5400, "s", [300, 14_400], [10, 1e7], "Mean time on the move before it changes world."),
  "explorer.awayFor": explorer.number("Away for", 300, "s", [10, 1800], [0, DAY], "The mean length of a stay on the surface or in another world."),

  "cave.count": caves.count("Caves", 6, "", [1, 16], [1, 32], "How many different caves the runs take turns in."),
  "cave.radius": caves.number("Tunnel radius", 2, "blocks", [1.5, 4], [1.5, 5], "The mean half-width of a tunnel."),
  "cave.winding": caves.number("Winding", 4, "blocks", [0, 8], [0, 10], "How far a tunnel swings from side to side."),
  "cave.links": caves.number("Links", 0.62, "", [0.4, 1], [0.3, 1], "The fraction of neighbouring junctions that a tunnel joins."),
  "cave.deadEnds": caves.number("Dead ends", 0.6, "", FRACTION, FRACTION, "The fraction of junctions with a blind branch."),
  "cave.caverns": caves.number("Caverns", 0.2, "", FRACTION, FRACTION, "The fraction of junctions that are caverns."),
  "cave.lakes": caves.number("Lakes", 0.5, "", FRACTION, FRACTION, "The fraction of caverns with a lake."),
  "cave.pockets": caves.count("Pockets", 400, "", [0, 1200], [0, 5000], "Tries at a sealed pocket, in each 256 × 256 blocks."),
  "cave.flooded": caves.number("Flooded", 0.35, "", FRACTION, FRACTION, "The fraction of pockets that are full of water."),

  "natural.attempts": natural.number("Attempts", 20, "/s", [1, 400], [0.01, 10_000], "Random cells tried around each player: 20 is one a tick."),
  "natural.success": natural.number("Success", 0.0001075, "", [0.00001, 0.001], [1e-9, 0.01], "The fraction of attempts that find a valid site: 43 in 400,000."),
  "natural.reach": natural.count("Reach", 8, "chunks", [1, 12], [0, 32], "They fall this far from the player's chunk: 8 makes 17 × 17."),
  "natural.slots": natural.count("Slots", 15, "", [1, 70], [1, 1000], "How many creatures of all kinds there may be."),
  "natural.others": natural.number("Other creatures", 15, "", [0, 100], [0, 1e5], "How many others there would be on average, with no limit on slots."),
  "natural.despawnRange": natural.number("Despawns at", 128, "blocks", [32, 256], [1, 1000], "A spawned creature is removed this far from every player."),

  "run.players": runs.count("Players", 1, "", [1, 8], [1, 64], "Players in one world. They start together, and each goes their own way."),
  "run.length": runs.number("Run length", 10_800, "s", [1800, 36_000], [60, 360_000], "The counted time that each player spends in one run."),
} as const satisfies Record<string, Parameter<never>>;
