import type { Reason } from "../model/outcome.ts";
import type { Rule } from "../model/parameters/parameters.ts";
import type { FillEnd, REJECTS } from "../model/placing/search.ts";

export const RULE_WORDS: Record<Rule, string> = {
  flood: "a flood fill",
  hidden: "sites out of sight",
  sight: "sites in clear sight",
  natural: "natural spawning",
};

export const REASON_WORDS: Record<Reason, string> = {
  hit: "met",
  distance: "left behind",
  lease: "not met in time",
  left: "changed world",
  dead: "died",
};

export const REJECT_WORDS: Record<(typeof REJECTS)[number], string> = {
  trail: "near the trail",
  inhabited: "inhabited",
  overhead: "no headroom",
  floor: "no floor",
  high: "too high",
  shallow: "too shallow",
  ground: "not on stone",
  fluid: "in fluid",
  view: "wrong view",
};

export const END_WORDS: Record<FillEnd, string> = { depth: "full depth", cap: "cell limit", volume: "sealed in" };
