import { CapsuleGeometry, Group, Mesh, MeshLambertMaterial, Quaternion, type Ray, Vector3 } from "three";
import { type Pose, positionOf, rotationOf } from "../../../animation/pose.ts";
import { ACCENT, SIDE_COLOURS } from "../../../components/colours.ts";
import { release } from "../../../components/stage/model.ts";
import { best } from "../../../math/numbers.ts";
import { swing, UP, type Vec3 } from "../../../math/vector.ts";
import type { Part } from "../physics/parts.ts";

/** The collision skeleton, drawn over the character. Hidden, it still follows the pose, so that a click can find a part. */
export class CollisionView extends Group {
  private parts: readonly Part[] = [];

  setParts(parts: readonly Part[]): void {
    if (parts === this.parts) return;
    this.parts = parts;
    for (const child of [...this.children]) release(child);
    for (const { centre, axis, half, radius, side } of parts) {
      const geometry = new CapsuleGeometry(radius, 2 * half, 6, 20)
        .applyQuaternion(new Quaternion(...swing(UP, axis)))
        .translate(...centre);
      const color = side ? SIDE_COLOURS[side] : ACCENT;
      const material = new MeshLambertMaterial({ color, depthTest: false, transparent: true, opacity: 0.6 });
      this.add(new Mesh(geometry, material));
    }
  }

  show(world: Pose): void {
    this.parts.forEach(({ joint }, i) => {
      this.children[i].position.set(...positionOf(world, joint));
      this.children[i].quaternion.set(...rotationOf(world, joint));
    });
  }

  /** The first part that a ray passes within `slack` metres of, with the ray's nearest point in that part's frame. */
  pick(ray: Ray, slack: number): { part: Part; point: Vec3 } | undefined {
    this.updateMatrixWorld();
    const passes = this.parts.map((part, i) => {
      const [mesh, point] = [this.children[i], new Vector3()];
      const [from, to] = [-part.half, part.half].map((along) =>
        mesh.localToWorld(new Vector3(...part.axis).multiplyScalar(along).add(new Vector3(...part.centre))),
      );
      const gap = Math.sqrt(ray.distanceSqToSegment(from, to, point)) - part.radius;
      const depth = point.distanceTo(ray.origin) - part.radius;
      return { part, gap, depth, point: mesh.worldToLocal(point).toArray() };
    });
    const pierced = passes.filter(({ gap }) => gap <= 0);
    const grazed = passes.filter(({ gap }) => gap <= slack);
    return best(pierced, ({ depth }) => -depth) ?? best(grazed, ({ gap }) => -gap);
  }
}
