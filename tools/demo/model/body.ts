import { ARM_PLACE, bandRegion, bodyField, bodySkin, topRegion, WRIST } from "./anatomy.ts";
import { paint } from "./cut.ts";
import { skull } from "./eyes.ts";
import { surface } from "./field.ts";
import { facePoint } from "./head.ts";
import { bothSides, type Part } from "./part.ts";
import { ellipsoid } from "./shapes.ts";

/** All of Pip's skin, with a vest, drawers and socks painted on. */
export function body(): Part[] {
  const pieces = paint(
    surface(bodyField, 0.0145, [0, 0.31, 0], [0.28, 0.34, 0.11]),
    "skin",
    ["cream", ({ y }) => y - 0.135],
    ["sweater", ({ y }) => y - 0.156],
    ["drawers", bandRegion(0.295, 0.395)],
    ["vest", topRegion(0.38, 0.032, 0.056)],
  );
  const thumb = ellipsoid([0.0095, 0.017, 0.0095], [0, 0, 0], 8)
    .rotateX(-0.85)
    .translate(-0.004, -0.022 - WRIST, 0.023)
    .applyMatrix4(ARM_PLACE);
  return [
    ...pieces.map((piece) => ({ ...piece, skin: bodySkin })),
    ...bothSides({ material: "skin", geometry: thumb, skin: "leftHand" }),
    { material: "skin", geometry: skull(), skin: "head" },
    { material: "skin", geometry: ellipsoid([0.0075, 0.0052, 0.005], facePoint(0, -0.056).toArray(), 8), skin: "head" },
  ];
}
