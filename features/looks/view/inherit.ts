import type { Material } from "three";

/** What makes a surface what it is, however it is lit. */
const INHERITED = [
  "name",
  "visible",
  "color",
  "map",
  "vertexColors",
  "opacity",
  "transparent",
  "alphaMap",
  "alphaTest",
  "depthWrite",
  "side",
  "flatShading",
  "normalMap",
  "normalScale",
  "aoMap",
  "aoMapIntensity",
  "emissive",
  "emissiveMap",
  "emissiveIntensity",
];

/**
 * Gives `heir` the surface of `source`, and then `overrides`. Colours are shared and not copied, so a tint on either
 * shows on both. The shader is built again only if something changed.
 */
export function inherit(heir: Material, source: Material, overrides: Record<string, unknown> = {}): void {
  for (const key of INHERITED) {
    const value = overrides[key] ?? Reflect.get(source, key);
    if (value === undefined || !(key in heir) || Reflect.get(heir, key) === value) continue;
    Reflect.set(heir, key, value);
    heir.needsUpdate = true;
  }
}
