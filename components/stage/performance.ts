import type { Controller } from "../../locomotion/controller/controller.ts";
import { type Pass, Probe } from "../../locomotion/probe/probe.ts";
import { Interpolator } from "../../runtimes/three/interpolator.ts";
import type { Footprints } from "./footprints.ts";

/** A controller on the stage, which leaves `footprints` as it goes. `step` moves it on by one step, and `pass` follows that. */
export function perform(controller: Controller, step: () => void, footprints: Footprints, pass?: Pass): Interpolator {
  const probe = new Probe(controller.poser, pass);
  footprints.wipe();
  return new Interpolator(
    controller,
    () => {
      step();
      pass?.step();
      probe.observe();
      footprints.record(probe, controller);
    },
    pass,
  );
}
