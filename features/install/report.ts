// For whatever writes findings.html.

import { APPEARANCE_ROWS } from "../../exporters/report/describe-appearance.ts";
import { describeFace } from "../face/model/describe-face.ts";
import { describeLook } from "../looks/model/look.ts";
import { describeOutfit } from "../wardrobe/fitting/describe-outfit.ts";

APPEARANCE_ROWS.fill(
  (_, { face }) => [["Face", face && describeFace(face)]],
  (_, { look }) => [["Look", look && describeLook(look)]],
  describeOutfit,
);
