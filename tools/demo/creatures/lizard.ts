import type { Vec3 } from "../../../math/vector.ts";
import { type Box, both, box, type Design, type Part, pair, type Skin } from "./design.ts";

/** Banded scales over a pale belly. */
const scaled = (size: Vec3, art?: Skin["art"]): Skin => ({
  size,
  art,
  coat: ({ side, y, z }) => {
    if (side === "bottom" || (side !== "top" && size[1] > 2 && y === size[1] - 1)) return z % 2 ? "a" : "b";
    return z % 4 === 2 && y < 2 ? "d" : side === "top" ? "v" : "s";
  },
});
const crystal = (size: Vec3): Skin => ({
  size,
  coat: ({ x, y, z }) => (y === 0 ? "w" : y + ((x + z) % 2) < size[1] - 1 ? "c" : "t"),
});

const trunk = scaled([8, 5, 14], { side: ".............. .............. .c...c...c...c .t.t.t.t.t.t.t" });
const skull: Skin = {
  size: [7, 3, 8],
  coat: ({ side }) => (side === "bottom" ? "m" : side === "top" ? "v" : "s"),
  art: {
    top: "...c... ..dcd.. ...c... ....... ...t... ....... ....... .......",
    front: "..d.d..",
    side: "........ .pp..... ..d.....",
  },
};
const eye: Skin = {
  size: [3, 3, 3],
  coat: "v",
  art: { front: "yyy yek ykk", side: ".yy .yk .yk", left: "..." },
};
const jaw: Skin = {
  size: [6, 2, 8],
  coat: ({ side, y }) => (side === "top" ? "m" : y === 0 ? "b" : "a"),
  art: { top: "...... ...... ..pp.. ..pp.. w.pp.w ..pp.. w....w .wwww." },
};
const fang: Skin = { size: [1, 1, 1], coat: "w" };
const thigh: Skin = { size: [4, 2, 3], coat: "v", art: { top: ".... .c.." } };
const shin: Skin = { size: [2, 3, 2], coat: "s" };
const foot: Skin = { size: [3, 1, 3], coat: ({ x, z }) => (z > 0 ? "s" : x === 1 ? "d" : "b") };
const tailRoot = scaled([6, 4, 6], { side: "...... ...... .c...c" });
const tailMiddle = scaled([4, 3, 6], { side: "...... .c...c" });
const tip: Skin = { size: [2, 2, 3], coat: ({ z }) => "tcw"[z] };
const [large, medium, small] = [crystal([2, 5, 2]), crystal([2, 4, 2]), crystal([1, 3, 1])];

const leg = (name: "leg_fr" | "leg_br", z: number): Part[] =>
  pair({
    name,
    pivot: [4, 4.5, z],
    boxes: [box(thigh, [-1.25, -1.25, -1.5]), box(shin, [1, -3.75, -1]), box(foot, [0.5, -4.5, -1.75])],
  });
const tail = (link: number, pivot: Vec3, boxes: Box[], rotation?: Vec3): Part => ({
  name: `tail_${link}`,
  parent: link > 1 ? `tail_${link - 1}` : "body",
  role: "tail",
  pivot,
  rotation,
  boxes,
});
const spine = (number: number, pivot: Vec3, rotation: Vec3, skin: Skin): Part => ({
  name: `crystal_${number}`,
  parent: "body",
  pivot,
  rotation,
  boxes: [box(skin, [-skin.size[0] / 2, -1, -skin.size[2] / 2])],
});

export const LIZARD: Design = {
  name: "lizard",
  note: "A crystal-backed cave lizard: four legs, a jaw, and a tail of four links.",
  sheet: [64, 64],
  texelScale: 1,
  cutout: false,
  tint: "#6A55B8",
  seed: 2,
  palette: {
    v: "#6a55b8 #624dae #7460c2",
    s: "#7d6bcc #7562c4",
    d: "#43357f",
    a: "#f0b765",
    b: "#fbd893",
    c: "#6ff0e0",
    t: "#32b8c6",
    w: "#d8fff8",
    m: "#8c2848",
    p: "#f088a8",
    y: "#ffd23e",
    e: "#ffffff",
    k: "#1a1430",
  },
  parts: [
    { name: "body", pivot: [0, 4.5, 0], boxes: [box(trunk, [-4, -2.5, -7])] },
    {
      name: "head",
      parent: "body",
      pivot: [0, 1, -6.5],
      boxes: [
        box(skull, [-3.5, 0, -7.5]),
        ...both(box(eye, [1.25, 2.5, -4.75])),
        ...both(box(fang, [2.25, -0.75, -7.4])),
      ],
    },
    { name: "jaw", parent: "head", pivot: [0, 0, 0], boxes: [box(jaw, [-3, -2, -7.25])] },
    {
      ...tail(1, [0, 0, 6.5], [box(tailRoot, [-3, -2, -1]), box(small, [-0.5, 1, 2])]),
      note: "Each link hangs from the last, and starts a texel inside it so that no gap opens as it bends.",
    },
    tail(2, [0, -0.25, 4.5], [box(tailMiddle, [-2, -1.5, -1]), box(small, [-0.5, 0, 2])]),
    tail(3, [0, -0.25, 4.5], [box(scaled([3, 2, 6]), [-1.5, -1, -1])], [-6, 0, 0]),
    tail(4, [0, 0, 4.5], [box(scaled([1, 1, 5]), [-0.5, -0.5, -1]), box(tip, [-1, -1, 3])], [-18, 0, 0]),
    ...leg("leg_fr", -4.5),
    ...leg("leg_br", 4.5),
    spine(1, [0.5, 2.5, -3.5], [10, 20, -12], medium),
    spine(2, [-0.5, 2.5, 0], [18, 40, 8], large),
    spine(3, [0.5, 2.5, 3.5], [30, -15, -10], medium),
    spine(4, [2.5, 2.5, 0.5], [10, 0, -32], small),
    spine(5, [-2.5, 2.5, -2.5], [5, 0, 30], small),
  ],
};
