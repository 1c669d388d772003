import { Vector } from "../../math/mutable.ts";
import { Spring } from "../../math/spring.ts";
import { STEP } from "../motor/input.ts";
import { isStep, type World } from "../motor/world.ts";

/** Seconds ahead that a swinging foot looks for a stair, so that it is up before it gets there. */
const LOOK_AHEAD = 0.06;

/** The ground under one foot: exact on a slope, and eased where it jumps at a stair. */
export class FootTerrain {
  /** Metres. */
  level = 0;
  readonly normal = new Vector().set(0, 1, 0);
  private x = 0;
  private z = 0;
  private ground = 0;
  private raised = false;
  private readonly stair = new Spring();

  constructor(private readonly legLength: number) {}

  reset(world: World, x: number, z: number): void {
    this.x = x;
    this.z = z;
    this.level = this.ground = world.groundHeight(x, z);
    this.stair.reset(0);
  }

  /** `body` is the level of the ground under the body. A foot over a ledge or against a wall keeps near it. */
  update(world: World, x: number, z: number, body: number): void {
    const { legLength } = this;
    const moved = Math.sqrt((x - this.x) ** 2 + (z - this.z) ** 2);
    const here = world.groundHeight(x, z);
    const ahead =
      moved > 0
        ? world.groundHeight(x + ((x - this.x) * LOOK_AHEAD) / STEP, z + ((z - this.z) * LOOK_AHEAD) / STEP)
        : here;
    const raised = ahead > here && isStep(ahead - here, (moved * LOOK_AHEAD) / STEP / 2, legLength);
    const found = raised ? ahead : here;
    const ground = Math.abs(found - body) > 0.7 * legLength ? body : found;
    if (raised !== this.raised || isStep(ground - this.ground, moved, legLength))
      this.stair.value -= ground - this.ground;
    this.raised = raised;
    this.level = ground + (this.stair.value === 0 ? 0 : this.stair.step(0, 0.025, STEP));
    this.ground = ground;
    this.x = x;
    this.z = z;

    const reach = 0.05 * legLength;
    const riseX = world.groundHeight(x + reach, z) - here;
    const riseZ = world.groundHeight(x, z + reach) - here;
    this.normal
      .set(isStep(riseX, reach, legLength) ? 0 : -riseX, reach, isStep(riseZ, reach, legLength) ? 0 : -riseZ)
      .normalize();
  }
}
