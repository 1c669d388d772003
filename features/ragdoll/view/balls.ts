import { Color, InstancedMesh, Matrix4, MeshStandardMaterial, SphereGeometry } from "three";
import { mix } from "../../../math/vector.ts";
import type { HitPass } from "../physics/hit-pass.ts";

const MOST = 64;
const [FLYING, LANDED] = [new Color("#fff3d6"), new Color("#f0483c")];
/** Shared, since each scrub backwards starts a pass with balls of its own. */
const [SPHERE, MATERIAL] = [new SphereGeometry(1, 20, 14), new MeshStandardMaterial({ roughness: 0.5 })];

/** The thrown balls. One that has hit turns red. */
export class Balls extends InstancedMesh {
  private readonly place = new Matrix4();

  constructor() {
    super(SPHERE, MATERIAL, MOST);
    this.frustumCulled = false;
    this.setColorAt(0, FLYING);
    this.count = 0;
  }

  /** `position` is counted in steps, and lies within the pass's last. */
  show(pass: HitPass | undefined, position: number): void {
    this.count = Math.min(MOST, pass?.balls.length ?? 0);
    if (!pass) return;
    const { radius, steps, balls } = pass;
    balls.slice(0, MOST).forEach(({ before, at, hit }, i) => {
      const centre = mix(before, at, Math.min(1, position - (steps - 1)));
      this.setMatrixAt(i, this.place.makeScale(radius, radius, radius).setPosition(...centre));
      this.setColorAt(i, hit.part === null ? FLYING : LANDED);
    });
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
