import type { BufferAttribute, BufferGeometry, Material, Mesh, Object3D } from "three";
import type { Attach } from "../../../components/stage/dressing.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import { meshesOf } from "../../face/view/meshes.ts";
import { resolveLook } from "../model/look.ts";
import { OWN } from "../model/presets.ts";
import { createHull, fitHull } from "./hull.ts";
import { inherit } from "./inherit.ts";
import { inheritOutline, outlineMaterial } from "./outline-material.ts";
import { surfaceMaterial } from "./surface-material.ts";
import { addSwell } from "./swell.ts";
import { type LookUniforms, setUniforms } from "./uniforms.ts";

type Materials = Material | Material[];

const each = (materials: Materials, change: (material: Material) => Material): Materials =>
  Array.isArray(materials) ? materials.map(change) : change(materials);

export const attachShading: Attach = (model, { rig }) => new Shading(model, rig.height);

/** Draws a model in a look. The file's materials are never changed, and come back with the default look. */
export class Shading {
  private readonly uniforms: LookUniforms = {};
  /** Ours, by the file's material that they stand for. */
  private readonly made = new Map<Material, { surface: Material; outline: Material }>();
  private readonly sources = new WeakMap<Material, Material>();
  private readonly hulls = new Map<Mesh, Mesh>();
  /** Each geometry's triangles before a garment hid any, since skin that is bared again needs its outline. */
  private readonly triangles = new WeakMap<BufferGeometry, BufferAttribute | undefined>();

  /** The model must not be dressed yet. `height` is the character's, in metres. */
  constructor(
    private readonly model: Object3D,
    private readonly height: number,
  ) {
    for (const { geometry } of meshesOf(model)) this.triangles.set(geometry, geometry.index?.clone());
  }

  /** Call it again after adding a mesh, or changing one's geometry or material. A change of value sets only uniforms. */
  appear({ look: options }: Appearance): void {
    const look = resolveLook(options);
    setUniforms(this.uniforms, look, this.height);
    for (const hull of this.hulls.values()) hull.visible = false;
    for (const mesh of meshesOf(this.model)) {
      const own = this.ownMaterials(mesh);
      mesh.material = look.preset === OWN ? own : each(own, (source) => this.madeFor(source).surface);
      if (look.outline === 0) continue;
      const hull = this.hulls.get(mesh) ?? createHull(mesh);
      this.hulls.set(mesh, hull);
      addSwell(mesh.geometry, this.triangles.get(mesh.geometry));
      fitHull(hull, mesh);
      hull.material = each(own, (source) => this.madeFor(source).outline);
      hull.visible = true;
    }
  }

  /** Frees what it made, and leaves the model as it came. */
  release(): void {
    for (const mesh of meshesOf(this.model)) mesh.material = this.ownMaterials(mesh);
    for (const hull of this.hulls.values()) hull.removeFromParent();
    for (const { surface, outline } of this.made.values()) for (const made of [surface, outline]) made.dispose();
    this.hulls.clear();
    this.made.clear();
  }

  private ownMaterials(mesh: Mesh): Materials {
    return each(mesh.material, (material) => this.sources.get(material) ?? material);
  }

  private madeFor(source: Material): { surface: Material; outline: Material } {
    const made = this.made.get(source) ?? {
      surface: surfaceMaterial(this.uniforms),
      outline: outlineMaterial(this.uniforms),
    };
    this.made.set(source, made);
    this.sources.set(made.surface, source);
    inherit(made.surface, source);
    inheritOutline(made.outline, source);
    return made;
  }
}
