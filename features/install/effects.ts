// For the sliders, and the workers that work out the curves under them.

import "./tuning.ts";
import { EFFECTS } from "../../locomotion/tuner/effects.ts";
import { CREATURE_EFFECTS } from "../creatures/animator/effects.ts";

Object.assign(EFFECTS, CREATURE_EFFECTS);
