// For whatever finds or bakes files.

import "./tuning.ts";
import { FORMATS } from "../../loaders/bake/formats.ts";
import { BLOCKBENCH, CREATURE_TABLE } from "../creatures/formats.ts";

FORMATS.fill(BLOCKBENCH, CREATURE_TABLE);
