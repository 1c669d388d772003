// For every page. What is heavy is fetched when it is first used.

import "./effects.ts";
import "./project.ts";
import { DRESSINGS } from "../../components/stage/dressing.ts";
import { POSE_PASSES } from "../../components/state/pose-passes.ts";
import { QUERY_TABLES } from "../../components/state/query-tables.ts";
import { FEATURE_GROUPS } from "../../components/tune/parameter-groups.ts";
import { wearPackArt } from "../creatures/view/pack-art.ts";
import { ANIMATOR_GROUP } from "../creatures/view/speed-matcher.ts";
import { ENCOUNTER_QUERIES } from "../encounters/view/query.ts";
import { needsPhysics } from "../ragdoll/physics/throws.ts";

DRESSINGS.fill(
  { load: async () => wearPackArt },
  {
    load: () =>
      import("../wardrobe/view/dresser.ts").then(
        ({ Dresser }) =>
          (model, body) =>
            new Dresser(model, body),
      ),
    silhouette: true,
  },
  {
    load: () =>
      import("../face/view/face.ts").then(
        ({ Face }) =>
          (model, { rig }) =>
            new Face(model, rig),
      ),
  },
  {
    load: () =>
      import("../looks/view/shading.ts").then(
        ({ Shading }) =>
          (model, { rig }) =>
            new Shading(model, rig.height),
      ),
  },
);

POSE_PASSES.fill({
  needed: needsPhysics,
  play: async (...run) => (await import("../ragdoll/view/through-ragdoll.ts")).throughRagdoll(...run),
});

FEATURE_GROUPS.fill(ANIMATOR_GROUP, { name: "hits", title: "Hits" });

QUERY_TABLES.fill(ENCOUNTER_QUERIES);
