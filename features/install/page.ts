// For every page. What is heavy is fetched when it is first used.

import "./effects.ts";
import "./project.ts";
import { FEATURE_FIGURES } from "../../components/figure/figure.ts";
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
  { load: async () => (await import("../wardrobe/view/dresser.ts")).attachDresser, silhouette: true },
  { load: async () => (await import("../face/view/face.ts")).attachFace },
  { load: async () => (await import("../looks/view/shading.ts")).attachShading },
);

POSE_PASSES.fill({
  needed: needsPhysics,
  play: async (outcome) => (await import("../ragdoll/view/through-ragdoll.ts")).throughRagdoll(outcome),
});

FEATURE_GROUPS.fill(ANIMATOR_GROUP, { name: "hits", title: "Hits" });

QUERY_TABLES.fill(ENCOUNTER_QUERIES);

FEATURE_FIGURES.fill(
  async () => (await import("../encounters/view/figures.ts")).FOR_NOTES,
  async () => ({ figures: (await import("../wardrobe/view/figures.ts")).WARDROBE_FIGURES }),
  async () => ({ figures: (await import("../ragdoll/view/figures.ts")).HIT_FIGURES }),
);
