import { MeshLambertMaterial } from "three";
import type { LookUniforms } from "./uniforms.ts";

const DECLARATIONS = /* glsl */ `
#include <shadowmask_pars_fragment>
uniform vec3 lookLight, lookShaded, lookLit;
uniform float lookWrap, lookFalloff, lookBands, lookRim, lookRimWidth, lookSpecular, lookShininess;

// A step that is one pixel wide, and so has no jaggies.
float crisp(float edge, float x) {
  return saturate((x - edge) / max(fwidth(x), 1e-4) + 0.5);
}

float banded(float light) {
  float x = light * lookBands;
  float edge = clamp(floor(x + 0.5), 1.0, lookBands - 1.0);
  return (edge - 1.0 + crisp(edge, x)) / (lookBands - 1.0);
}
`;

const LIGHTING = /* glsl */ `
bool cel = lookBands > 1.5;
vec3 toEye = normalize(vViewPosition);
float facing = dot(normal, lookLight);
float unshadowed = getShadowMask();
float light = pow(saturate((facing + lookWrap) / (1.0 + lookWrap)), lookFalloff) * unshadowed;
if (cel) light = banded(light);
reflectedLight.indirectDiffuse = diffuseColor.rgb * mix(lookShaded, lookLit, light);

float grazing = 1.0 - saturate(dot(normal, toEye));
float rim = cel ? crisp(1.0 - lookRimWidth, grazing) : smoothstep(0.999 - lookRimWidth, 1.0, grazing);
float highlight = pow(saturate(dot(normal, normalize(lookLight + toEye))), lookShininess);
highlight = cel ? crisp(0.5, highlight) : smoothstep(0.0, 0.8, highlight);
highlight *= smoothstep(0.0, 0.2, facing) * unshadowed;
reflectedLight.directDiffuse = lookLit * (lookRim * rim * mix(diffuseColor.rgb, vec3(1.0), 0.5) + lookSpecular * highlight);
`;

/** The one material behind every preset: three.js's Lambert, with its textures, skinning and morphs, under our lighting. */
export function surfaceMaterial(uniforms: LookUniforms): MeshLambertMaterial {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${DECLARATIONS}\n$&`)
      .replace(/#include <lights_lambert_fragment>.*#include <lights_fragment_end>/s, LIGHTING);
  };
  return material;
}
