import { getHeapSpaceStatistics } from "node:v8";
import { resolveEncounters } from "../../features/encounters/model/parameters/parameters.ts";
import { Fill } from "../../features/encounters/model/placing/fill.ts";
import { Flood } from "../../features/encounters/model/placing/flood.ts";
import { Search } from "../../features/encounters/model/placing/search.ts";
import { Inhabited } from "../../features/encounters/model/play/inhabited.ts";
import { Trail, trailLengthOf } from "../../features/encounters/model/play/trail.ts";
import { runStudy } from "../../features/encounters/model/study/run.ts";
import { routesOf, type Study } from "../../features/encounters/model/study/study.ts";
import type { Point } from "../../features/encounters/model/world/ray.ts";
import { median, range } from "../../math/numbers.ts";
import { race } from "./race.ts";
import { type Bench, budget } from "./result.ts";

const STUDY: Study = { tuning: resolveEncounters(), hours: 1000, seed: 1 };
/** Different places that the fills start from, so that no one of them stays in the processor's cache. */
const PLACES = 100;

/** The study comes first, so that it is timed cold: with making its caves, and on one thread. */
export const benchEncounters: Bench = async () => {
  const start = performance.now();
  runStudy(STUDY);
  const seconds = (performance.now() - start) / 1000;
  const jobs = cappedJobs();
  const { fills, searches } = race(jobs);
  return [
    budget("a capped fill", "ms", fills / PLACES, 0.25),
    budget("the whole search: that fill, its checks and its scores", "ms", searches / PLACES, 1),
    budget("what the search allocates", "bytes", Math.floor(allocatedBy(jobs.searches) / PLACES), 0),
    budget("1,000 player-hours", "s", seconds, 5),
  ];
};

/** Fills, and whole searches, from places in a generated cave at which the fill meets its cap. */
function cappedJobs(): Record<"fills" | "searches", () => void> {
  const { tuning } = STUDY;
  const { cave, waypoints } = routesOf(STUDY, 0);
  const [fill, flood] = [new Fill(cave, tuning), new Flood(cave, new Inhabited(0), tuning)];
  const result = new Search(tuning["director.fillCells"]);
  const fillFrom = ({ x, y, z }: Point): Search => {
    result.reset();
    fill.run(result, x, y, z);
    return result;
  };
  const places = waypoints.filter((place) => fillFrom(place).end === "cap").slice(0, PLACES);
  const trails = places.map(({ x, y, z }) => {
    const trail = new Trail(trailLengthOf(tuning));
    trail.add(x, y, z, 0);
    return trail;
  });
  return {
    fills() {
      for (let i = 0; i < PLACES; i++) fillFrom(places[i % places.length]);
    },
    searches() {
      for (let i = 0; i < PLACES; i++) flood.search(trails[i % trails.length], 0);
    },
  };
}

/** Bytes of young objects, less what asking for that count takes. The median leaves out rounds with a collection. */
function allocatedBy(job: () => void): number {
  const used = (): number =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space")?.space_used_size ?? Number.NaN;
  const growth = (work: () => void): number =>
    median(
      range(21).map(() => {
        const before = used();
        work();
        return used() - before;
      }),
    );
  return Math.max(0, growth(job) - growth(() => {}));
}
