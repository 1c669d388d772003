import { Color, type IUniform, SRGBColorSpace, Vector3 } from "three";
import { DEGREES } from "../../../math/vector.ts";
import type { LookValues } from "../model/look-parameters.ts";

const LIGHT_ELEVATION = 35 / DEGREES;
const WHITE = new Color(1, 1, 1);
const AMBER = new Color(1.3, 0.88, 0.4);

/** A look as the shaders read it. All of a character's materials hold these same objects. */
export type LookUniforms = Record<string, IUniform>;

/** `height` is the character's, in metres. */
export function setUniforms(uniforms: LookUniforms, look: LookValues, height: number): void {
  // The hue is brighter than white in its strongest channel, so that a tint colours the shade more than it darkens it.
  const hue = new Color().setHSL(look.shadowHue / 360, 1, 0.7, SRGBColorSpace).multiplyScalar(1.6);
  const values = {
    // Towards the light, in view space.
    lookLight: new Vector3().setFromSphericalCoords(1, Math.PI / 2 - LIGHT_ELEVATION, look.lightAngle / DEGREES),
    // What the surface's colour is multiplied by, on the shaded side and on the lit one.
    lookShaded: new Color().lerpColors(WHITE, hue, look.shadowTint).multiplyScalar(look.ambient),
    lookLit: new Color().lerpColors(WHITE, AMBER, look.warmth),
    lookWrap: look.wrap,
    lookFalloff: look.falloff,
    lookBands: look.bands,
    lookRim: look.rim,
    lookRimWidth: look.rimWidth,
    lookSpecular: look.specular,
    lookShininess: 2 ** (2 + 7 * look.gloss),
    // A fraction of the height.
    lookOutline: look.outline / 100,
    lookHeight: height,
    lookInk: look.ink,
  };
  for (const [name, value] of Object.entries(values)) uniforms[name] = Object.assign(uniforms[name] ?? {}, { value });
}
