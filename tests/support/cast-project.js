import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { unzipSync } from "fflate";
import { unpackSite } from "../../project/site.ts";
import { biped, sheet } from "../features/creatures/tables.js";
import { DEMO } from "./cli.js";
import { glb } from "./rigs/files.js";
import { idle, jump, run, walk } from "./rigs/moves.js";
import { tempFolder } from "./temp.js";

/** Everything in `castProject` that is not Player's has this in it, in some letter case. */
export const SECRET = /zq[a-z]*secret|zqogre/gi;

const PROJECT = `{
  // zqcommentsecret
  "version": 1,
  "character": "Zqogre",
  "zqkeysecret": 1,
  "ignore": ["zqignoredsecret", "notes/drafts"],
  "textures": { "packs": ["../zqpacksecret.zip"], "skins": "zqskinssecret" },
  "characters": {
    "Player": {
      "tuning": { "turn.time": 0.31, "zqtuningsecret": 1 },
      "presets": { "heavy": { "move.accel": 6 } },
      "roles": { "run": "zqlairsecret/Zqogre@Run.glb#Zqogre@Run", "fall": "zqrolesecret" },
      "outfit": { "wear": { "hat": "hat" } }
    },
    "Zqogre": { "tuning": { "turn.time": 0.77 }, "presets": { "zqpresetsecret": {} } },
    "zqgonesecret": { "tuning": {} }
  },
  "files": {
    "zqlairsecret/Zqogre.glb": { "clips": { "zqroarsecret": { "loop": false } } },
    "zqlairsecret/Zqogre@Run.glb": { "clips": { "Zqogre@Run": { "ranges": { "step": { "from": 0, "to": 0.4 } } } } }
  },
  "budgets": { "clips": { "walk": { "speed_mps": 0.1 }, "zqroarsecret": { "rise_m": 1 } } },
  "mute": {
    "out-of-phase": "zqwidesecret",
    "slow-wind-up": { "Jump": "Player's own reason", "Zqogre": "zqmutesecret", "zqlairsecret/Zqogre.glb": "zqmutesecret" }
  }
}`;

const note = (mark, text) => `---\nreport: ${mark}\n---\n${text}\n`;

/** Player, who borrows a run, beside another character with whom it shares a wardrobe, a creature and private notes. */
export async function castProject(more = {}) {
  const io = new NodeIO();
  const player = await io.readBinary(await glb({ mesh: "skin", takes: { Walk: walk(), Idle: idle(), Jump: jump() } }));
  const root = player.getRoot();
  Object.assign(root.getAsset(), { copyright: "CC0", extras: { source: "/home/zqusersecret/hero.blend" } });
  const texture = player.createTexture("C:\\zqusersecret\\skin.png").setImage(sheet()).setMimeType("image/png");
  const material = player.createMaterial().setBaseColorTexture(texture);
  const [mesh] = root.listMeshes();
  for (const each of [root, mesh, material, mesh.listPrimitives()[0].setMaterial(material)])
    each.setExtras({ todo: "zqextrassecret" });
  const hat = readFileSync(join(DEMO, "wardrobe", "hat.glb"));
  const files = {
    "hero/Player.glb": await io.writeBinary(player),
    "zqlairsecret/Zqogre.glb": await glb({ mesh: "skin", detail: 2, takes: { zqroarsecret: idle() } }),
    "zqlairsecret/Zqogre@Run.glb": await glb({ takes: { "mixamo.com": run() } }),
    "zqmobsecret.json": JSON.stringify(biped()),
    "zqbrokensecret.glb": "<!DOCTYPE html>",
    "wardrobe/hat.glb": hat,
    "wardrobe/zqhelmetsecret hat.glb": hat,
    "wardrobe/zqtornsecret.glb": "torn",
    "notes/Player's gait.md": note(
      "[player]",
      "# Player's gait\n\n![](shown.png) See [zqtitlesecret](zqplansecret.md#zqanchorsecret).\n\n<!-- zqhtmlsecret ![](zqfiguresecret.png) -->",
    ),
    "notes/shown.png": sheet(),
    "notes/zqplansecret.md": "# zqtitlesecret\n\n![](zqfiguresecret.png)",
    "notes/zqfiguresecret.png": sheet({ red: 9 }),
    "notes/zqgeneralsecret.md": note("true", "zqbodysecret"),
    "notes/zqpairsecret.md": note("[Player, Zqogre]", "zqbodysecret"),
    "notes/drafts/zqdraftsecret.md": note("Player", "zqbodysecret"),
    "gaitbench.json": PROJECT,
    ...more,
  };
  const inFolder = Object.entries(files).map(([path, content]) => [`zqfoldersecret/${path}`, content]);
  return join(tempFolder(Object.fromEntries(inFolder)), "zqfoldersecret");
}

/** The secrets in a file's name or bytes, and in what it holds compressed. Arrow and GLB keep their text as it is. */
export function secretsIn(name, content, pattern = SECRET) {
  const bytes = Buffer.from(content);
  const texts = [name, bytes.toString("latin1")];
  if (name.endsWith(".zip"))
    texts.push(...Object.entries(unzipSync(bytes)).flatMap(([inner, each]) => secretsIn(inner, each, pattern)));
  if (/bake[.\w]*\.bin$/.test(name)) texts.push(JSON.stringify({ ...unpackSite(new Uint8Array(bytes)), blobs: [] }));
  return [...new Set(texts.flatMap((text) => text.match(pattern) ?? []))];
}
