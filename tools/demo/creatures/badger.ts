import { both, box, type Design, pair, type Skin } from "./design.ts";

const head: Skin = {
  size: [9, 7, 6],
  coat: "g",
  art: {
    front: `
      wkkwwwkkw
      wkkwwwkkw
      keiwwwiek
      kiiwwwiik
      wkkwwwkkw
      ppwwwwwpp
      wwwwwwwww`,
    side: "....ww ...kkw ..kkkk ..kkkk ..wwkk ..wwww ..wwww",
  },
};
const hood: Skin = {
  size: [9, 7, 6],
  coat: ({ side, x, y, z }) => (z === 0 ? "l" : y === 6 || (x === 4 && side !== "front") ? "o" : "y"),
  art: {
    front: "......... _________ _________ _________ _________ _________ _________",
    side: "...... ...... ....l_ ....l_ ....l_ ...l__ ...l__",
    bottom: "......... ._______. ._______. ._______. _________ _________",
  },
};
const snout: Skin = { size: [3, 2, 2], coat: "w", art: { front: ".n. ...", top: "... .n." } };
const ear: Skin = { size: [2, 2, 1], coat: ({ y }) => (y === 0 ? "w" : "k"), art: { front: "ww wp" } };
const coat: Skin = {
  size: [8, 8, 5],
  coat: ({ y }) => (y === 0 ? "t" : y === 7 ? "o" : "y"),
  art: {
    front: `
      tttttttt
      .b..ottb
      .b.botu.
      ....ott.
      ...bouu.
      .oo.o...
      .oobo...`,
  },
};
const pack: Skin = {
  size: [6, 5, 2],
  coat: ({ y }) => (y < 2 ? "c" : "b"),
  art: { back: "...... ...... .lccl. .c..c." },
};
const bedroll: Skin = { size: [7, 2, 2], coat: ({ x }) => (x === 1 || x === 5 ? "c" : x % 6 === 0 ? "u" : "t") };
const tail: Skin = { size: [2, 2, 2], coat: ({ z }) => (z === 1 ? "w" : "g") };
// The patch, and the boot's spot and shine, are on the outer side alone, so that a wrong mirror shows.
const arm: Skin = {
  size: [2, 7, 3],
  coat: ({ y }) => (y < 4 ? "y" : y === 4 ? "o" : "k"),
  art: { side: "... .tt .tu", left: "..." },
};
const leg: Skin = {
  size: [3, 7, 3],
  coat: ({ y }) => (y < 3 ? "g" : y === 3 ? "s" : y === 6 ? "d" : "r"),
  art: { side: "... ... ... ... ... .w.", left: "...", front: "... ... ... ... s.. s.." },
};

export const BADGER: Design = {
  name: "badger",
  note: "A badger in a raincoat: a biped on a 64×32 sheet, whose left limbs mirror its right.",
  sheet: [64, 32],
  texelScale: 1,
  cutout: true,
  tint: "#E8B530",
  seed: 1,
  palette: {
    w: "#fffaf0 #f8f1e4",
    k: "#57536b #5e5a73",
    g: "#7d7c8c #6e6d7e",
    e: "#ffffff",
    i: "#0e0c16",
    n: "#241f2e",
    p: "#f0a3a0",
    y: "#f5c032 #efb72c",
    l: "#ffdd66",
    o: "#d4921f",
    t: "#2a9d9a",
    u: "#a8e3d4",
    b: "#9a6238 #915a33",
    c: "#6b4028",
    r: "#d8433a",
    s: "#f07560",
    d: "#6e2429",
  },
  parts: [
    { name: "body", pivot: [0, 7, 0], boxes: [box(coat, [-4, -1, -2.5]), box(tail, [-1, -0.75, 2.25])] },
    {
      name: "head",
      parent: "body",
      pivot: [0, 7, -0.25],
      note: "The second box is the hood: the head's own size, inflated, with its opening cut out of the sheet.",
      boxes: [
        box(head, [-4.5, 0, -3.5]),
        { ...box(hood, [-4.5, 0, -3.5]), inflate: 0.5 },
        box(snout, [-1.5, 0.5, -5.5]),
        ...both(box(ear, [2.5, 7.25, -1.5])),
      ],
    },
    {
      name: "pack",
      parent: "body",
      pivot: [0, 1.5, 2.5],
      boxes: [box(pack, [-3, 0, 0]), box(bedroll, [-3.5, 4.5, 1])],
    },
    ...pair({
      name: "arm_r",
      parent: "body",
      pivot: [4.75, 5.5, 0],
      rotation: [0, 0, 8],
      boxes: [box(arm, [-1, -6, -1.5])],
    }),
    ...pair({ name: "leg_r", pivot: [2, 7, 0], boxes: [box(leg, [-1.5, -7, -1.5])] }),
  ],
};
