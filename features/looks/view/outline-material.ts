import { BackSide, type Material, MeshBasicMaterial } from "three";
import { inherit } from "./inherit.ts";
import { SWELL } from "./swell.ts";
import type { LookUniforms } from "./uniforms.ts";

/** A blended surface is outlined only where it is at least this opaque, since the hull would show through it. */
const SOLID = 0.95;
/** How tall a picture of the whole character is, in its heights. */
const WHOLE = 1.4;

// The hull swells in view space, after morphs and skinning, so that no scale in the file changes its width.
const SWELLING = /* glsl */ `
vec3 outward = ${SWELL};
#ifdef USE_SKINNING
  outward = mat3(skinMatrix) * outward;
#endif
outward = normalMatrix * outward;
// In a close-up it keeps its width on the screen, where its width in the world would blot out a face.
float inView = -2.0 * mvPosition.z / projectionMatrix[1][1];
float width = lookOutline * clamp(inView / ${WHOLE.toFixed(2)}, 0.0, lookHeight);
if (dot(outward, outward) > 0.0) mvPosition.xyz += normalize(outward) * length(${SWELL}) * width;
// Set back along the line of sight, it keeps out of creases and off the face of a sheet with no thickness.
mvPosition.xyz += normalize(mvPosition.xyz) * lookOutline * lookHeight;
gl_Position = projectionMatrix * mvPosition;
`;

const INKING = "outgoingLight = mix(0.3 * diffuseColor.rgb * diffuseColor.rgb, vec3(0.003, 0.003, 0.006), lookInk);";

/** Draws the inside of a swollen copy of a mesh, which shows only round its edges. */
export function outlineMaterial(uniforms: LookUniforms): MeshBasicMaterial {
  const material = new MeshBasicMaterial();
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace("void main() {", `attribute vec3 ${SWELL};\nuniform float lookOutline, lookHeight;\n$&`)
      .replace("#include <project_vertex>", `$&\n${SWELLING}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", "uniform float lookInk;\n$&")
      .replace("#include <opaque_fragment>", `${INKING}\n$&`);
  };
  return material;
}

/** The line takes its colour and its holes from the surface that it goes round. */
export function inheritOutline(outline: Material, source: Material): void {
  const alphaTest = source.transparent ? SOLID : source.alphaTest;
  inherit(outline, source, { side: BackSide, transparent: false, depthWrite: true, alphaTest });
}
