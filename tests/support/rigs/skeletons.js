// The kinds of rig that people bring, each as a list of bones over one body.

import { mix } from "../../../math/vector.ts";
import { hipHeightOf, SIDES } from "./moves.js";

/** Named places on a standing body, each with the segment that carries it. */
function placesOf(body, side, sign, row) {
  const top = hipHeightOf(body);
  const [x, z, leg] = [sign * body.width, body.rows[row], `${side}${row}`];
  const neck = top + body.trunk;
  const [hip, knee, ankle] = [top, top - body.thigh, body.ankle].map((y) => [x, y, z]);
  const arm = (fraction) => [sign * (0.18 + fraction * body.arm), neck, 0];
  return {
    origin: ["root", [0, 0, 0]],
    hips: ["hips", [0, top + 0.05, z]],
    spine: ["hips", [0, top + 0.3 * body.trunk, z]],
    chest: ["chest", [0, top + 0.7 * body.trunk, z]],
    neck: ["chest", [0, neck + 0.04, z]],
    head: ["head", [0, neck + 0.13, z]],
    crown: ["head", [0, neck + 0.33, z]],
    muzzle: ["head", [0, top + 0.4, z + 0.35]],
    hip: [`${leg}.upper`, hip],
    midThigh: [`${leg}.upper`, mix(hip, knee, 0.5)],
    knee: [`${leg}.lower`, knee],
    midShin: [`${leg}.lower`, mix(knee, ankle, 0.5)],
    ankle: [`${leg}.foot`, ankle],
    heel: [`${leg}.foot`, [x, 0, z - 0.05]],
    ball: [`${leg}.foot`, [x, 0.02, z + body.foot]],
    tip: [`${leg}.foot`, [x, 0.02, z + body.foot + 0.07]],
    pole: ["root", [x, knee[1], z + 0.5]],
    collar: ["chest", [sign * 0.04, neck, 0]],
    shoulder: [`${side}.arm`, arm(0)],
    midArm: [`${side}.arm`, arm(0.5)],
    elbow: [`${side}.forearm`, arm(1)],
    midForearm: [`${side}.forearm`, arm(1.45)],
    wrist: [`${side}.forearm`, arm(1.9)],
    finger: [`${side}.forearm`, arm(2.25)],
    ...Object.fromEntries(
      [0, 1, 2, 3].flatMap((i) => [
        [`skirt${i}`, ["hips", [sign * (0.14 + 0.04 * i), top * (1 - 0.31 * i), 0.08 + 0.05 * i]]],
        [`tail${i}`, ["hips", [0, top * (1 - 0.32 * i), z - 0.12 - 0.15 * i]]],
        [`wing${i}`, ["chest", [sign * (0.08 + 0.4 * i), neck + 0.2 * (i % 2) - 0.1, -0.12 - 0.1 * i]]],
      ]),
    ),
  };
}

/**
 * Each line is `parent > name=place > name=place...`, where `-` is no parent and a `!` after the place marks a bone
 * that moves no skin. A line with `{left form,right form}` in it is made for both sides.
 */
function bonesOf(body, lines, row = 0) {
  return lines.flatMap((line) =>
    SIDES.slice(0, line.includes("{") ? 2 : 1).flatMap(([side, sign], i) => {
      const places = placesOf(body, side, sign, row);
      const steps = line.replace(/\{(.*?),(.*?)\}/g, (_, ...forms) => forms[i]).split(" > ");
      const names = steps.map((step) => step.split("=")[0]);
      return steps.slice(1).map((step, j) => {
        const [segment, at] = places[step.split("=")[1].replace("!", "")];
        return { name: names[j + 1], parent: names[j], segment, at, deforms: !step.endsWith("!") };
      });
    }),
  );
}

/** `%` stands for the side in `lines` and in the names of the left leg and arm that should be found. */
function kind(sides, lines, hips, leg, arm) {
  const left = (names) => names.split(",").map((name) => name.replace("%", sides.split(",")[0]));
  const sided = lines.map((line) => line.replaceAll("%", `{${sides}}`));
  return { bones: (body) => bonesOf(body, sided), hips, leg: left(leg), arm: left(arm) };
}

const MIXAMO = [
  "- > Hips=hips > Spine=spine > Spine2=chest > Neck=neck > Head=head > HeadTop_End=crown!",
  "Spine2 > %Shoulder=collar > %Arm=shoulder > %ForeArm=elbow > %Hand=wrist > %HandIndex1=finger",
  "Hips > %UpLeg=hip > %Leg=knee > %Foot=ankle > %ToeBase=ball > %Toe_End=tip!",
];
const mixamoLike = (lines, leg = "%UpLeg,%Leg,%Foot,%ToeBase") =>
  kind("Left,Right", lines, "Hips", leg, "%Arm,%ForeArm,%Hand");

const RIGIFY_SPINE =
  "DEF-spine=hips > DEF-spine.001=spine > DEF-spine.003=chest > DEF-spine.004=neck > DEF-spine.006=head";
const RIGIFY_LEG =
  "DEF-thigh.%=hip > DEF-thigh.%.001=midThigh > DEF-shin.%=knee > DEF-shin.%.001=midShin > DEF-foot.%=ankle > DEF-toe.%=ball";
const RIGIFY_ARM =
  "DEF-upper_arm.%=shoulder > DEF-upper_arm.%.001=midArm > DEF-forearm.%=elbow > DEF-forearm.%.001=midForearm > DEF-hand.%=wrist";
const rigify = (lines, hips) =>
  kind("L,R", lines, hips, "DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%", "DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%");

export const KINDS = {
  mixamo: mixamoLike(MIXAMO),
  unreal: kind(
    "l,r",
    [
      "- > root=origin! > pelvis=hips > spine_01=spine > spine_03=chest > neck_01=neck > head=head",
      "spine_03 > clavicle_%=collar > upperarm_%=shoulder > lowerarm_%=elbow > hand_%=wrist > index_01_%=finger",
      "upperarm_% > upperarm_twist_01_%=midArm",
      "lowerarm_% > lowerarm_twist_01_%=midForearm",
      "pelvis > thigh_%=hip > calf_%=knee > foot_%=ankle > ball_%=ball",
      "thigh_% > thigh_twist_01_%=midThigh",
      "calf_% > calf_twist_01_%=midShin",
      "root > ik_foot_root=origin!",
      "ik_foot_root > ik_foot_%=ankle!",
      "root > ik_hand_root=origin! > ik_hand_gun=wrist!",
      "ik_hand_gun > ik_hand_%=wrist!",
    ],
    "pelvis",
    "thigh_%,calf_%,foot_%,ball_%",
    "upperarm_%,lowerarm_%,hand_%",
  ),
  rigify: rigify(
    [
      `- > root=origin! > ${RIGIFY_SPINE}`,
      "root > torso=hips! > MCH-spine=spine! > tweak_spine=hips! > ORG-spine=hips!",
      "torso > MCH-spine.002=spine! > ORG-spine.003=chest! > ORG-spine.004=neck! > ORG-spine.006=head!",
      "ORG-spine > ORG-thigh.%=hip! > ORG-shin.%=knee! > ORG-foot.%=ankle! > ORG-toe.%=ball!",
      "ORG-foot.% > ORG-heel.02.%=heel!",
      "ORG-spine > MCH-thigh_parent.%=hip! > thigh_fk.%=hip! > shin_fk.%=knee! > foot_fk.%=ankle! > toe_fk.%=ball!",
      "MCH-thigh_parent.% > thigh_ik.%=hip! > MCH-shin_ik.%=knee!",
      "root > MCH-foot_ik.parent.%=ankle! > foot_ik.%=ankle! > MCH-heel.02_roll.%=heel! > MCH-thigh_ik_target.%=ankle!",
      "root > thigh_ik_target.%=pole!",
      `ORG-spine > ${RIGIFY_LEG}`,
      "ORG-spine.003 > ORG-shoulder.%=collar! > ORG-upper_arm.%=shoulder! > ORG-forearm.%=elbow! > ORG-hand.%=wrist!",
      `ORG-shoulder.% > ${RIGIFY_ARM}`,
    ],
    "torso",
  ),
  // Exporting only the deforming bones leaves each limb hanging from the armature.
  "rigify, deforming bones only": rigify(
    [`- > rig=origin! > ${RIGIFY_SPINE}`, `rig > ${RIGIFY_LEG}`, "rig > DEF-shoulder.%=collar", `rig > ${RIGIFY_ARM}`],
    "DEF-spine",
  ),
  unity: kind(
    "Left,Right",
    [
      "- > Skeleton=origin! > Hips=hips > Spine=spine > Chest=chest > Neck=neck > Head=head",
      "Chest > %_Shoulder=collar > %_UpperArm=shoulder > %_LowerArm=elbow > %_Hand=wrist",
      "Hips > %_UpperLeg=hip > %_LowerLeg=knee > %_Foot=ankle > %_Toes=ball > %_ToesEnd=tip!",
    ],
    "Hips",
    "%_UpperLeg,%_LowerLeg,%_Foot,%_Toes",
    "%_UpperArm,%_LowerArm,%_Hand",
  ),
  biped: kind(
    "Bip01 L,Bip01 R",
    [
      "- > Bip01=hips! > Bip01 Pelvis=hips > Bip01 Spine=spine > Bip01 Spine1=chest > Bip01 Neck=neck > Bip01 Head=head",
      "Bip01 > Bip01 Footsteps=origin!",
      "Bip01 Neck > % Clavicle=collar > % UpperArm=shoulder > % Forearm=elbow > % Hand=wrist > % Finger0=finger",
      "Bip01 Spine > % Thigh=hip > % Calf=knee > % Foot=ankle > % Toe0=ball > % Toe0Nub=tip!",
    ],
    "Bip01",
    "% Thigh,% Calf,% Foot,% Toe0",
    "% UpperArm,% Forearm,% Hand",
  ),
  vrm: kind(
    "J_Bip_L,J_Bip_R",
    [
      "- > Root=origin! > J_Bip_C_Hips=hips > J_Bip_C_Spine=spine > J_Bip_C_Chest=chest > J_Bip_C_Neck=neck > J_Bip_C_Head=head",
      "J_Bip_C_Chest > %_Shoulder=collar > %_UpperArm=shoulder > %_LowerArm=elbow > %_Hand=wrist",
      "J_Bip_C_Hips > %_UpperLeg=hip > %_LowerLeg=knee > %_Foot=ankle > %_ToeBase=ball",
      "%_UpperLeg > %_Sec_Coat1=skirt1 > %_Sec_Coat2=skirt2 > %_Sec_Coat3=skirt3",
    ],
    "J_Bip_C_Hips",
    "%_UpperLeg,%_LowerLeg,%_Foot,%_ToeBase",
    "%_UpperArm,%_LowerArm,%_Hand",
  ),
  cmu: mixamoLike([
    "- > Hips=hips > LowerBack=hips > Spine=spine > Spine2=chest > Neck=chest > Neck1=neck > Head=head",
    "Spine2 > %Shoulder=chest > %Arm=shoulder > %ForeArm=elbow > %Hand=wrist > %FingerBase=wrist > %HandIndex1=finger",
    "Hips > %HipJoint=hips > %UpLeg=hip > %Leg=knee > %Foot=ankle > %ToeBase=ball",
  ]),
  "twist bones in line": mixamoLike([
    MIXAMO[0],
    "Spine2 > %Shoulder=collar > %Arm=shoulder > %ArmRoll=midArm > %ForeArm=elbow > %ForeArmRoll=midForearm > %Hand=wrist",
    "Hips > %UpLeg=hip > %UpLegRoll=midThigh > %Leg=knee > %LegRoll=midShin > %Foot=ankle > %ToeBase=ball",
  ]),
  "no toes": mixamoLike(
    [...MIXAMO.slice(0, 2), "Hips > %UpLeg=hip > %Leg=knee > %Foot=ankle"],
    "%UpLeg,%Leg,%Foot,%Foot",
  ),
  "feet on the root": mixamoLike([
    MIXAMO[0].replace("- > ", "- > Root=origin! > "),
    MIXAMO[1],
    "Hips > %UpLeg=hip > %Leg=knee",
    "Root > %Foot=ankle > %ToeBase=ball",
    "Root > %Pole=pole!",
  ]),
  "skirt, tail and wings": mixamoLike([
    ...MIXAMO,
    "Hips > %Skirt0=skirt0 > %Skirt1=skirt1 > %Skirt2=skirt2 > %Skirt3=skirt3",
    "Hips > Tail0=tail0 > Tail1=tail1 > Tail2=tail2 > Tail3=tail3",
    "Spine2 > %Wing0=wing0 > %Wing1=wing1 > %Wing2=wing2 > %Wing3=wing3",
  ]),
};

/** A level back with a pair of legs at each of the body's rows, a head and a tail. */
export const BEAST = {
  bones: (body) =>
    body.rows.flatMap((_, row) =>
      bonesOf(
        body,
        [
          `${row === 0 ? "-" : `back${row - 1}`} > back${row}=hips`,
          `back${row} > a${row}.{L,R}=hip > b${row}.{L,R}=knee > c${row}.{L,R}=ankle > d${row}.{L,R}=ball`,
          ...(row === 0 ? ["back0 > tail0=tail0 > tail1=tail1 > tail2=tail2"] : []),
          ...(row === body.rows.length - 1 ? [`back${row} > head=muzzle`] : []),
        ],
        row,
      ),
    ),
};

/** A snake of a thing. */
export const LEGLESS = {
  bones: (body) => bonesOf(body, [MIXAMO[0], "Hips > Tail0=tail0 > Tail1=tail1 > Tail2=tail2"]),
};
