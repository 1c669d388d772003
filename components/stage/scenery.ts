import { Group, type Object3D } from "three";
import type { Course } from "../../locomotion/course/course.ts";
import { hillSpacing, islandFor, worldOfCourse } from "../../locomotion/course/grounds.ts";
import { createIsland } from "../../locomotion/motor/world.ts";
import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import { createIslandView, RollingHills } from "./ground.ts";
import { release } from "./model.ts";

/** Whatever ground the character is on. It is built again only when that changes. */
export class Scenery extends Group {
  /** Metres to where it should be lost in fog. */
  horizon = 1;
  private key = "";
  private view?: Object3D;

  /** `bounds` is how far a level course strays from its start. */
  show(course: Course, moveset: Moveset, bounds: number): void {
    const { height } = moveset.rig;
    const island = islandFor(moveset);
    // A level course gets a level island, which grows in steps to hold it.
    const steps = Math.max(0, Math.ceil(Math.log(bounds / (0.76 * island.radius)) / Math.log(1.5)));
    const radius = (course.ground === "flat" ? 1.5 ** steps : 1) * island.radius;
    const key = `${course.ground} ${radius} ${height}`;
    if (key === this.key) return;
    this.key = key;
    if (this.view) release(this.view);
    if (course.ground === "slopes") {
      this.horizon = 2.2 * hillSpacing(moveset);
      this.view = new RollingHills(worldOfCourse(course, moveset), this.horizon, height);
    } else {
      this.horizon = Math.max(70 * height, 3 * radius);
      this.view = createIslandView(course.ground === "island" ? island : createIsland(radius, () => 0), height);
    }
    this.add(this.view);
  }

  follow(x: number, z: number): void {
    if (this.view instanceof RollingHills) this.view.centreOn(x, z);
  }
}
