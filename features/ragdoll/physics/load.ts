import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { hasModel } from "../../../project/site.ts";
import type { Physics } from "./physics.ts";

const loaded = new WeakMap<BakedFile["rig"], Promise<Physics>>();

/** Fetches Rapier, the first time, and sizes a collision skeleton for `body`. */
export function loadPhysics(body: BakedFile): Promise<Physics> {
  const physics = loaded.get(body.rig) ?? load(body);
  loaded.set(body.rig, physics);
  physics.catch(() => loaded.delete(body.rig));
  return physics;
}

async function load(body: BakedFile): Promise<Physics> {
  const [{ Physics }, { findParts }, { readSurface }] = await Promise.all([
    import("./physics.ts"),
    import("./parts.ts"),
    import("./surface.ts"),
  ]);
  const surface = hasModel(body) && body.mesh ? await readSurface(body.mesh.glb) : [];
  return Physics.of(findParts(body.rig, surface, body.puppet?.roles));
}
