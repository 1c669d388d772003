// For whatever plays a character: the runtime, the tuner's workers, and all that opens a project.

import { ANIMATORS } from "../../locomotion/controller/puppet.ts";
import { addParameters } from "../../locomotion/parameters/parameters.ts";
import { puppetClips } from "../creatures/animator/clips.ts";
import { CREATURE_PARAMETERS } from "../creatures/animator/parameters.ts";
import { HIT_PARAMETERS } from "../ragdoll/physics/parameters.ts";

addParameters(HIT_PARAMETERS, "pass");
addParameters(CREATURE_PARAMETERS, "animator");
ANIMATORS.fill(puppetClips);
