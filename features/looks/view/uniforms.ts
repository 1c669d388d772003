import { Color, SRGBColorSpace, Vector3 } from "three";
import { DEGREES } from "../../../math/vector.ts";
import type { LookValues } from "../model/look-parameters.ts";

const LIGHT_ELEVATION = 35 / DEGREES;
const WHITE = new Color(1, 1, 1);
const AMBER = new Color(1.3, 0.88, 0.4);

/** A look as the shaders read it. All of a character's materials hold these same objects. */
export class LookUniforms {
  /** Towards the light, in view space. */
  readonly lookLight = { value: new Vector3() };
  /** What the surface's colour is multiplied by, on the shaded side and on the lit one. */
  readonly lookShaded = { value: new Color() };
  readonly lookLit = { value: new Color() };
  readonly lookWrap = { value: 0 };
  readonly lookFalloff = { value: 1 };
  readonly lookBands = { value: 1 };
  readonly lookRim = { value: 0 };
  readonly lookRimWidth = { value: 0 };
  readonly lookSpecular = { value: 0 };
  readonly lookShininess = { value: 1 };
  /** A fraction of the character's height, which is in metres. */
  readonly lookOutline = { value: 0 };
  readonly lookHeight = { value: 1 };
  readonly lookInk = { value: 1 };
}

/** `height` is the character's, in metres. */
export function setUniforms(uniforms: LookUniforms, look: LookValues, height: number): void {
  uniforms.lookLight.value.setFromSphericalCoords(1, Math.PI / 2 - LIGHT_ELEVATION, look.lightAngle / DEGREES);
  // The hue is brighter than white in its strongest channel, so that a tint colours the shade more than it darkens it.
  const hue = new Color().setHSL(look.shadowHue / 360, 1, 0.7, SRGBColorSpace).multiplyScalar(1.6);
  uniforms.lookShaded.value.lerpColors(WHITE, hue, look.shadowTint).multiplyScalar(look.ambient);
  uniforms.lookLit.value.lerpColors(WHITE, AMBER, look.warmth);
  uniforms.lookWrap.value = look.wrap;
  uniforms.lookFalloff.value = look.falloff;
  uniforms.lookBands.value = look.bands;
  uniforms.lookRim.value = look.rim;
  uniforms.lookRimWidth.value = look.rimWidth;
  uniforms.lookSpecular.value = look.specular;
  uniforms.lookShininess.value = 2 ** (2 + 7 * look.gloss);
  uniforms.lookOutline.value = look.outline / 100;
  uniforms.lookHeight.value = height;
  uniforms.lookInk.value = look.ink;
}
