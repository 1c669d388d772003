import type { Object3D } from "three";
import type { Rig } from "../../animation/rig.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Root } from "../../locomotion/foot-lock/inputs.ts";
import { RATE, STEP } from "../../locomotion/motor/input.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import type { Poser } from "../../locomotion/pose/poser.ts";
import { Probe } from "../../locomotion/probe/probe.ts";
import { DEGREES } from "../../math/vector.ts";
import { Interpolator } from "../../runtimes/three/interpolator.ts";
import type { Playhead } from "../state/playhead.ts";
import type { Store } from "../state/store.ts";
import { Footprints } from "./footprints.ts";
import { createFloor, tileSize } from "./ground.ts";
import { release } from "./model.ts";
import { Stage } from "./stage.ts";

/** A run from its start. */
export interface Replay {
  player: { poser: Poser };
  step(): void;
}

export interface Staging {
  body: BakedFile;
  begin(): Replay;
}

/** A character on a level floor, at the playhead's moment of a run, with its footprints. */
export class ReplayStage {
  readonly stage: Stage;
  private readonly footprints = new Footprints();
  private floor?: Object3D;
  private staging?: Staging;
  private playing?: { poses: Interpolator; root: Root };

  /** `beforeFrame` is given the seconds since the last. */
  constructor(store: Store, label: string, playhead: Playhead, beforeFrame: (seconds: number) => void) {
    const tick = (seconds: number): string => {
      beforeFrame(seconds);
      return this.pose(playhead.time * RATE);
    };
    this.stage = new Stage(store, label, tick, () => this.staging !== undefined);
    this.stage.scene.add(this.footprints);
  }

  get rig(): Rig | undefined {
    return this.staging?.body.rig;
  }

  show(staging: Staging): void {
    const { stage } = this;
    const { rig } = staging.body;
    if (stage.setBody(staging.body)) {
      if (this.floor) release(this.floor);
      this.floor = createFloor(rig.height);
      stage.scene.add(this.floor);
      stage.camera.frame(rig, 2.1, 52 / DEGREES);
    }
    this.staging = staging;
    this.playing = undefined;
    stage.redraw();
  }

  /** Nothing plays backwards, so the run starts over to reach an earlier time. */
  private pose(position: number): string {
    const { stage, staging } = this;
    if (!staging) return "";
    if (!this.playing || position < this.playing.poses.steps - 1) this.playing = this.begin(staging);
    const { poses, root } = this.playing;
    stage.model?.show(poses.poseAt(position), FLAT);
    const behind = (poses.steps - position) * STEP;
    const [x, z] = [root.x - root.vx * behind, root.z - root.vz * behind];
    const pair = 2 * tileSize(staging.body.rig.height);
    this.floor?.position.set(x - (x % pair), 0, z - (z % pair));
    stage.camera.track(x, 0, z, 0, Infinity, FLAT);
    return String(position);
  }

  private begin({ begin }: Staging): { poses: Interpolator; root: Root } {
    const run = begin();
    const { poser } = run.player;
    const probe = new Probe(poser);
    this.footprints.wipe();
    const poses = new Interpolator(run.player, () => {
      run.step();
      probe.observe();
      this.footprints.record(probe);
    });
    return { poses, root: poser.request.root };
  }
}
