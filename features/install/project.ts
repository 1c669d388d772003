// For whatever opens a project, in Node or in a page.

import { OPTIONAL_PAGES } from "../../components/state/optional-pages.ts";
import "./formats.ts";
import { EXPORT_PASSES } from "../../exporters/gltf/export-passes.ts";
import { FEATURE_RULES } from "../../findings/registry.ts";
import { APPEARANCE } from "../../project/file/appearance.ts";
import { SECTIONS } from "../../project/file/sections.ts";
import { exportPackArt } from "../creatures/boxes/export-pack-art.ts";
import * as partRules from "../creatures/findings/creature-parts.ts";
import * as sheetRules from "../creatures/findings/creature-sheets.ts";
import { ENCOUNTER_PARAMETERS } from "../encounters/model/parameters/parameter-list.ts";
import { faceSchema } from "../face/model/face-schema.ts";
import { lookSchema } from "../looks/model/look-schema.ts";
import { wardrobeSchema } from "../wardrobe/fitting/wardrobe-schema.ts";

APPEARANCE.fill(wardrobeSchema.shape, { face: faceSchema.optional() }, { look: lookSchema.optional() });

SECTIONS.fill({ name: "encounters", parameters: ENCOUNTER_PARAMETERS });

FEATURE_RULES.fill(...Object.values({ ...partRules, ...sheetRules }));

EXPORT_PASSES.fill(
  exportPackArt,
  async (mesh) => (await import("../wardrobe/fitting/dress.ts")).dress(mesh),
  async ({ document, appearance }) =>
    (await import("../face/model/apply-face.ts")).applyFace(document, appearance.face),
);

OPTIONAL_PAGES.fill(
  { name: "Character", path: "/character", applies: ({ characters }) => characters.length > 0 },
  { name: "Creatures", path: "/creatures", applies: ({ characters }) => characters.some(({ body }) => body.creature) },
  { name: "Encounters", path: "/encounters", applies: (_, { encounters }) => encounters !== undefined },
);
