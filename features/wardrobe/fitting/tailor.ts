import { Box3, type BufferGeometry, Matrix4, Vector3 } from "three";
import { ancestry } from "../../../animation/pose.ts";
import type { Rig, Side } from "../../../animation/rig.ts";
import { InputError } from "../../../core/errors.ts";
import type { Guesses } from "../../../loaders/bake/baked-file.ts";
import { best, sum } from "../../../math/numbers.ts";
import type { Catalogue } from "./catalogue.ts";
import { bestSpace, centreOf, inHand, moved, onBack, seated, spacesFor } from "./place.ts";
import { boxOf, geometriesOf, halfOf, type Item, place, pointsOf, type Shape } from "./shapes.ts";
import type { Skin } from "./skin.ts";
import { GARMENT, handOf, isSkinned } from "./slots.ts";
import { jointNamed } from "./wear.ts";

/** An item in its slot, on the bind pose. */
export interface Fitting {
  slot: string;
  /** A rigid one names its joint, and the point that it turns and grows about. The others have weights. */
  pieces: { shape: Shape; hung?: { joint: number; origin: Vector3 }; mirrored?: boolean }[];
}

/** A part was modelled on the body if it lies within this fraction of its own size from it, and this fraction of the body's height. */
const NEAR = { off: 0.12, height: 0.1 };
/** What lies on the body is rigid if one joint has this much of its weight. */
const ONE_BONE = 0.9;
const HEADWEAR = ["hair", "hat", "glasses"];
/** How far up the head or the feet a part's underside is seated. Any other part is centred. */
const RISES: Record<string, number | undefined> = { hat: 0.7, shoes: 0 };
const ON_BACK = ["wings", "cape", "back"];

/** Fits items from the wardrobe folder to one body. */
export class Tailor {
  private readonly rig: Rig;
  private readonly head: number;
  /** The joint that carries the arms, and the lowest in the upper half of the trunk. */
  private readonly shoulders: number;
  private readonly chest: number;

  constructor(
    private readonly skin: Skin,
    private readonly catalogue: Catalogue,
    private readonly guesses: Guesses,
  ) {
    this.rig = catalogue.rig;
    const { spine, hips, arms, skeleton } = this.rig;
    this.head = spine.at(-1) ?? hips;
    const top = arms[0]?.upper ?? this.head;
    this.shoulders =
      spine.findLast((joint) => joint !== top && ancestry(skeleton.parents, top).includes(joint)) ?? hips;
    const middle = (this.at(hips).y + this.at(top).y) / 2;
    this.chest = spine.find((joint) => joint === this.shoulders || this.at(joint).y >= middle) ?? hips;
  }

  /**
   * Moves the item's shapes. `named` is the slot that its name or the project file suggests. `bone` is a last resort,
   * since the page changes that without a new fitting.
   */
  fit({ name, shapes }: Item, named: string | undefined, declared: Matrix4, bone?: string): Fitting {
    const { skin, rig } = this;
    const points = pointsOf(shapes);
    const { space, metres, off } = bestSpace(points, spacesFor(declared, this.guesses, skin.bound.fromSource), skin);
    const near = off < NEAR.off && metres < NEAR.height * rig.height;
    if (near && (!named || isSkinned(named))) return this.skinned(shapes, named, space);
    if (named && !isSkinned(named)) return this.hung(shapes, named, space, declared);
    const upright = moved(points, declared);
    const box = new Box3().setFromPoints(upright);
    // What has no name to go by, and lies about its own origin, is something to hold.
    if (!named && isAtOrigin(box)) return this.hung(shapes, "right hand", space, declared);
    if (named || bone === undefined)
      throw new InputError(
        `"${name}" lies ${skin.distanceOf(upright).toPrecision(2)} m from the body, and no other units or axes bring it on, so it is left out. Model a garment on the character's bind pose. For a rigid part, give its "${named ? "slot" : "bone"}" under "parts" in gaitbench.json.`,
      );
    const joint = jointNamed(rig, bone) < 0 ? rig.hips : jointNamed(rig, bone);
    place(shapes, new Matrix4().makeTranslation(this.at(joint).sub(centreOf(box))).multiply(declared));
    return this.rigid(name, shapes, joint, this.at(joint));
  }

  private skinned(shapes: readonly Shape[], named: string | undefined, space: Matrix4): Fitting {
    place(shapes, space);
    for (const geometry of geometriesOf(shapes)) this.skin.lendWeights(geometry);
    const joint = named ? undefined : soleJoint(geometriesOf(shapes));
    if (joint !== undefined) return this.rigid(this.slotOn(joint), shapes, joint, centreOf(boxOf(shapes)));
    const measured = boxOf(shapes).max.y > this.at(this.chest).y ? "top" : "bottom";
    return { slot: named && named !== GARMENT ? named : measured, pieces: shapes.map((shape) => ({ shape })) };
  }

  private hung(shapes: readonly Shape[], slot: string, space: Matrix4, declared: Matrix4): Fitting {
    const { skin, rig } = this;
    const [points, joint, side] = [pointsOf(shapes), this.jointFor(slot), handOf(slot)];
    const feet = rig.legs.slice(0, 2).map(({ foot }) => foot);
    const target =
      slot === "shoes" ? skin.boxOf(feet[0]).union(skin.boxOf(feet[1])) : skin.boxOf(joint, !ON_BACK.includes(slot));
    // Hair and capes hang well off the body, so it is enough that they touch the right part of it.
    const inPlace = [space, declared].find((each) => {
      const box = new Box3().setFromPoints(moved(points, each));
      const [size, room] = [box, target].map((bounds) => bounds.getSize(new Vector3()).length());
      const fits = slot === "shoes" ? size > 0.8 * room && size < 3 * room : size > 0.2 * room && !isAtOrigin(box);
      return fits && size < 1.5 * rig.height && box.expandByScalar(0.03 * rig.height).intersectsBox(target);
    });
    const back = centreOf(target).setZ(target.min.z);
    const grip = side && this.gripOf(side, joint, target);
    const seat = (upright: Vector3[], unit: number): Matrix4 => {
      if (grip) return inHand(upright, grip, unit, rig.height);
      if (slot === "wings") return onBack(upright, back, rig.height);
      const behind = new Vector3(0, 0, ON_BACK.includes(slot) ? target.min.z - target.max.z : 0);
      return seated(upright, target.clone().translate(behind), unit, RISES[slot]);
    };
    place(shapes, inPlace ?? seat(moved(points, declared), this.guesses.unit.value).multiply(declared));
    if (slot === "shoes") return { slot, pieces: this.pair(shapes, (each) => feet[each === "left" ? 0 : 1]) };
    if (slot === "wings") return { slot, pieces: this.pair(shapes, () => joint, back) };
    return this.rigid(slot, shapes, joint, grip ? new Vector3().setFromMatrixPosition(grip) : centreOf(boxOf(shapes)));
  }

  private at(joint: number): Vector3 {
    return new Vector3().setFromMatrixPosition(this.skin.bound.frames[joint]);
  }

  private rigid(slot: string, shapes: readonly Shape[], joint: number, origin: Vector3): Fitting {
    return { slot, pieces: shapes.map((shape) => ({ shape, hung: { joint, origin } })) };
  }

  /** Each mesh goes to the side where its centroid lies. One that holds both of the pair is cut in two. */
  private pair(shapes: readonly Shape[], jointOn: (side: Side) => number, origin?: Vector3): Fitting["pieces"] {
    const middle = this.at(this.rig.hips).x;
    return shapes.flatMap((whole) => {
      const box = boxOf([whole]);
      const both = Math.abs(centreOf(box).x - middle) < 0.1 * (box.max.x - box.min.x);
      return (both ? [halfOf(whole, middle, 1), halfOf(whole, middle, -1)] : [whole]).flatMap((shape, i) => {
        const points = pointsOf([shape]);
        const mirrored = both ? i === 1 : sum(points.map(({ x }) => x - middle)) < 0;
        const joint = jointOn(mirrored ? "right" : "left");
        return shape.sheets.length > 0 ? [{ shape, hung: { joint, origin: origin ?? this.at(joint) }, mirrored }] : [];
      });
    });
  }

  private jointFor(slot: string): number {
    if (HEADWEAR.includes(slot)) return this.head;
    const side = handOf(slot);
    // A beast carries things in its mouth.
    return side ? (this.rig.arms.find((arm) => arm.side === side)?.hand ?? this.head) : this.shoulders;
  }

  private slotOn(joint: number): string {
    const above = ancestry(this.rig.skeleton.parents, joint);
    const arm = this.rig.arms.find(({ hand }) => above.includes(hand));
    return arm ? `${arm.side} hand` : above.includes(this.head) ? "hat" : this.rig.skeleton.names[joint];
  }

  /** Where the character's own weapons are held; or else in the middle of the hand, pointing forward. */
  private gripOf(side: Side, joint: number, hand: Box3): Matrix4 {
    const own = this.catalogue.slots.find(({ name }) => handOf(name) === side)?.choices[0].pieces[0].hung?.joint;
    const { frames } = this.skin.bound;
    if (own !== undefined && ancestry(this.rig.skeleton.parents, own).includes(joint)) return frames[own];
    return new Matrix4().makeRotationX(Math.PI / 2).setPosition(centreOf(hand));
  }
}

const isAtOrigin = (box: Box3): boolean =>
  box.distanceToPoint(new Vector3()) < 0.1 * box.getSize(new Vector3()).length();

function soleJoint(geometries: readonly BufferGeometry[]): number | undefined {
  const totals = new Map<number, number>();
  for (const { attributes } of geometries)
    attributes.skinIndex.array.forEach(
      (joint, at) => void totals.set(joint, (totals.get(joint) ?? 0) + attributes.skinWeight.array[at]),
    );
  const [joint, weight = 0] = best(totals, ([, total]) => total) ?? [];
  return weight > ONE_BONE * sum([...totals.values()]) ? joint : undefined;
}
