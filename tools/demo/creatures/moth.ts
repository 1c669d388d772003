import { both, box, type Design, pair, type Skin } from "./design.ts";

/**
 * A box of no height, drawn alike above and below. The two faces touch on the sheet, so a clear column is added at the
 * root: antialiasing would otherwise show the one's root as a line of specks beyond the other's tip.
 */
function membrane(drawing: string): Skin {
  const rows = drawing
    .trim()
    .split(/\s+/)
    .map((row) => `${row}_`);
  return { size: [rows[0].length, 0, rows.length], coat: "g", art: { top: rows.join(" "), bottom: rows.join(" ") } };
}

// The right wing, with its tip at the left and its leading edge at the foot.
const innerWing = membrane(`
  _pp____
  _cp____
  _cc____
  ccc____
  c..cc__
  ....cc_
  .oo..cc
  .ok...c
  ......h
  .....hh
  hhhhhhh
  ......h
  .....hh
  .....hh
  ....hhh
  .....hh
  mmm...h
  ___mmmm`);
const outerWing = membrane(`
  _______c
  ______cc
  _____cc.
  ______cc
  _____cch
  ___ccc..
  __cc....
  __c..oo.
  _cc.oeko
  _c..okko
  cc...oo.
  pp......
  mmmmmmmm`);
const thorax: Skin = { size: [5, 5, 6], coat: ({ z, streak }) => (z < 1 + streak ? "p" : "f") };
const ruff: Skin = { size: [7, 7, 2], coat: ({ x, y }) => ((x + y) % 3 === 0 ? "c" : "f") };
const head: Skin = {
  size: [5, 5, 4],
  coat: "f",
  art: { front: "..... ..... ..... p...p", top: "..... ..p.. ..p.. ..p.." },
};
const eye: Skin = { size: [2, 2, 2], coat: "k", art: { front: "e." } };
const FEATHER = "_o_ ooo oco oco _c_ _c_";
const antenna: Skin = {
  size: [3, 6, 0],
  coat: "o",
  art: { front: FEATHER, back: FEATHER },
};
const abdomen: Skin = { size: [4, 4, 5], coat: ({ z }) => (z % 2 ? "p" : "f") };
const tuft: Skin = { size: [3, 3, 4], coat: ({ z }) => (z === 3 ? "m" : z % 2 ? "p" : "f") };
const foot: Skin = { size: [1, 3, 1], coat: ({ y }) => (y === 2 ? "m" : "p") };

export const MOTH: Design = {
  name: "moth",
  note: "A moon moth: it has wings and no part with a leg's role, so it hovers.",
  sheet: [64, 64],
  gutter: 1,
  texelScale: 1,
  cutout: true,
  tint: "#9FE0B0",
  seed: 3,
  palette: {
    g: "#9fe0b0 #96daa9",
    h: "#6cc39a",
    c: "#fdeec2",
    f: "#fff7e6 #f5e8d2",
    p: "#ee94ae",
    m: "#a34a78",
    o: "#ffc04d",
    k: "#2b1f45",
    e: "#ffffff",
  },
  parts: [
    { name: "body", pivot: [0, 15, 0], boxes: [box(thorax, [-2.5, -2.5, -3]), box(ruff, [-3.5, -3.25, -4])] },
    {
      name: "head",
      parent: "body",
      pivot: [0, 0.25, -4],
      boxes: [box(head, [-2.5, -2.5, -3.5]), ...both(box(eye, [0.75, -0.5, -3.75]))],
    },
    ...pair({
      name: "antenna_r",
      parent: "head",
      pivot: [1, 2.25, -2],
      rotation: [-20, -30, -22],
      boxes: [box(antenna, [-1.5, 0, 0])],
    }),
    {
      name: "abdomen",
      parent: "body",
      pivot: [0, 0, 2.5],
      role: "tail",
      rotation: [20, 0, 0],
      boxes: [box(abdomen, [-2, -2, -0.5]), box(tuft, [-1.5, -1.75, 3.5])],
    },
    ...pair({
      name: "wing_r",
      parent: "body",
      pivot: [2, 2, 0],
      rotation: [0, 0, 24],
      note: "A wing is two boxes of no height, hinged edge to edge. Its outline is cut out of the sheet.",
      boxes: [box(innerWing, [-1, 0, -3])],
    }),
    ...pair({
      name: "wing_tip_r",
      parent: "wing_r",
      pivot: [6.9, 0, 0],
      role: "wing_r",
      rotation: [0, 0, -8],
      boxes: [box(outerWing, [-1, 0, -2])],
    }),
    {
      name: "feet",
      parent: "body",
      pivot: [0, -2, 0],
      rotation: [8, 0, 0],
      note: "Feet that only dangle are static.",
      boxes: [-1.5, 0, 1.5].flatMap((z) => both(box(foot, [1, -3, z - 0.25]))),
    },
  ],
};
