import type { Vec3 } from "../../../math/vector.ts";
import { both, box, type Design, pair, type Skin } from "./design.ts";

/** Layered rock, with moss hanging up to `moss` texels from its top. */
const rock = (size: Vec3, moss: number, art?: Skin["art"]): Skin => ({
  size,
  art,
  coat: ({ side, x, y, z, streak }) => {
    if (side === "bottom") return "d";
    if (moss > 0 && (side === "top" || y < moss * (0.4 + 0.6 * streak))) return y === 0 ? "g" : "m";
    return (y + Math.floor((x + z) / 5)) % 5 === 4 ? "t" : "s";
  },
});
const plain = (size: Vec3, coat: string): Skin => ({ size, coat });

const chest = rock([18, 11, 11], 4, {
  back: `
    ..................
    ..................
    ..................
    ..................
    ......cccccc......
    ......c....c......
    ......c.cc.c......
    ......c.c..c......
    ......c.cccc......
    ......c...........`,
});
const belly = rock([14, 7, 9], 0, {
  front: "...llllllll... ...llllllll... ...llllllll... ...llltllll... ....llllll....",
});
const turf: Skin = {
  size: [20, 2, 13],
  coat: ({ side, x, y, z }) => {
    if (side !== "top") return y === 0 ? "g" : "m";
    if (z < 5 && x === 6 + (z >> 1)) return "l";
    return { 0: "w", 17: "y" }[(7 * x + 11 * z + x * z) % 37] ?? "g";
  },
};
// The head is sandstone, to stand out from the chest behind it.
const head: Skin = {
  size: [9, 7, 7],
  coat: ({ side, y, streak }) => (side === "bottom" ? "r" : y === 0 ? "g" : y === 1 && streak < 0.5 ? "m" : "a"),
  art: { front: "......... ......... ......... .wk...kw. .kk...kk. ......... pp.....pp" },
};
const jaw: Skin = {
  size: [11, 3, 8],
  coat: ({ y, streak }) => (y === 2 && streak < 0.6 ? "m" : "e"),
  art: { top: `${"..rrrrrrr.. ".repeat(5)} ..rwrwrwr..`, front: "........... ....mmm.... ..mmmmmmm.." },
};
const upperArm = rock([5, 10, 5], 4);
const forearm = rock([7, 10, 7], 2, {
  side: "....... ....... ....... ..ccc.. ..c.c.. ..c.... ....... .d.d.d. .d.d.d. .d.d.d.",
  left: ".......",
});
const leg = rock([5, 9, 5], 0);
const foot = rock([6, 4, 6], 2, { front: "...... ...... ...... ldldll" });
const cottage: Skin = {
  size: [7, 4, 5],
  coat: "w",
  art: { front: "....... .y.b.y. ...b... ...b...", side: "..... .y.y.", back: "....... .y...y." },
};

export const GIANT: Design = {
  name: "giant",
  note: "A hill giant with a cottage on its back. At a texel_scale of 4, a texel is a quarter of a metre.",
  sheet: [128, 64],
  texelScale: 4,
  cutout: false,
  tint: "#8A93A3",
  seed: 4,
  palette: {
    s: "#8a93a3 #828b9c #939cab",
    t: "#707889",
    d: "#535a6c",
    l: "#b4b8bd #aab0b7",
    a: "#d6c3a0 #cfba95",
    e: "#b89f7c #b09672",
    p: "#dd9c88",
    g: "#7cb84a #72ad45 #8ac455",
    m: "#558f42 #4c843f",
    f: "#f09a3e #e67e32 #f7b950",
    c: "#8fe8e0",
    y: "#ffd35c",
    k: "#2a2433",
    w: "#f7efdc",
    r: "#7a3340",
    o: "#cc4f3c #bf4536",
    b: "#6e4630",
  },
  parts: [
    {
      name: "body",
      pivot: [0, 12, 0],
      boxes: [box(belly, [-7, -1, -4.5]), box(chest, [-9, 5, -5.5]), box(turf, [-10, 15.5, -6.5])],
    },
    {
      name: "head",
      parent: "body",
      pivot: [0, 10.75, -5.5],
      boxes: [
        box(head, [-4.5, -2, -6]),
        ...both(box(plain([4, 1, 1], "m"), [1, 2.25, -6.5])),
        box(plain([3, 2, 2], "p"), [-1.5, -1.25, -7.25]),
      ],
    },
    {
      name: "jaw",
      parent: "head",
      pivot: [0, -2, 0],
      boxes: [box(jaw, [-5.5, -3, -7.5]), ...both(box(plain([1, 2, 1], "w"), [3.75, 0, -7.25]))],
    },
    {
      name: "cottage",
      parent: "body",
      pivot: [-3.5, 17.5, 1],
      rotation: [0, -10, 0],
      boxes: [
        box(cottage, [-3.5, 0, -2.5]),
        box(plain([9, 1, 7], "o"), [-4.5, 4, -3.5]),
        box(plain([8, 1, 4], "o"), [-4, 5, -2]),
        box(plain([8, 1, 2], "o"), [-4, 6, -1]),
        box(plain([1, 3, 1], "d"), [-3, 5.5, 0.5]),
      ],
    },
    {
      name: "tree",
      parent: "body",
      pivot: [6, 17.25, 1.5],
      rotation: [0, 20, -6],
      boxes: [
        box(plain([1, 4, 1], "b"), [-0.5, 0, -0.5]),
        box(plain([5, 3, 5], "f"), [-2.5, 3.5, -2.5]),
        box(plain([3, 2, 3], "f"), [-1.5, 6.5, -1.5]),
      ],
    },
    ...pair({
      name: "arm_r",
      parent: "body",
      pivot: [11, 12, 0],
      rotation: [0, 0, 6],
      boxes: [box(upperArm, [-2.5, -8, -2.5])],
    }),
    ...pair({
      name: "forearm_r",
      parent: "arm_r",
      pivot: [0, -7.5, 0],
      rotation: [14, 0, -4],
      note: "A static part goes along with its parent. A positive X rotation bends this elbow forward.",
      boxes: [box(forearm, [-3.5, -9.5, -3.5])],
    }),
    ...pair({ name: "leg_r", pivot: [3.75, 12, 0], boxes: [box(leg, [-2.5, -8.5, -2.5]), box(foot, [-3, -12, -3])] }),
  ],
};
