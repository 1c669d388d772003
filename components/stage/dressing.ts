import type { Camera, Object3D } from "three";
import { PlugPoint } from "../../core/plug-point.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Appearance } from "../../project/file/appearance.ts";

/** What a feature does to one model on a stage. */
export interface Dressing {
  appear?(appearance: Appearance): void;
  /** Before each frame, once the model is posed. `seconds` is 0 while paused. The text changes when the picture has. */
  advance?(seconds: number, camera: Camera): string;
  release?(): void;
}

/** Given the model at rest, before it is dressed or on a stage. */
export type Attach = (model: Object3D, body: BakedFile) => Dressing | Promise<Dressing>;

/** Applied in this order. A ghost, which has one colour, takes only those that change its `silhouette`. */
export const DRESSINGS = new PlugPoint<{ load(): Promise<Attach>; silhouette?: true }>("model dressings");
