// For the commands and the data loaders.

import "../project.ts";
import { MESH_PASSES } from "../../../cli/baking/mesh-passes.ts";
import { PACK_ART } from "../../creatures/node/pack-art.ts";
import { WARDROBES } from "../../wardrobe/node/mesh-pass.ts";

MESH_PASSES.fill(WARDROBES, PACK_ART);
