import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { jobServer } from "../../core/job-pool.ts";
import { pokeMeter } from "../../features/wardrobe/fitting/poke.ts";
import type { PokeRequest, Wearer } from "../../features/wardrobe/view/poke-panel.ts";

serveJobs(
  jobServer(async ({ glb, rig, appearance }: Wearer) => {
    const measure = await pokeMeter(glb, rig, appearance);
    return { run: ({ clip }: PokeRequest) => measure(clip) };
  }),
);
