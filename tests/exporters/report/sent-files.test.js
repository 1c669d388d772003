// findings.html and findings.md, and all else that a report publishes of a game.

import { strFromU8, unzipSync } from "fflate";
import { JSDOM } from "jsdom";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { locate } from "../../../cli/files/locate.ts";
import { reportOf } from "../../../cli/publish/report.ts";
import { findingsMarkdown, LONGEST } from "../../../exporters/report/findings-markdown.ts";
import { unpackSite } from "../../../project/site.ts";
import { LOADERS } from "../../../src/data/loaders.ts";
import * as godot from "../../support/games/godot-game.js";
import * as unity from "../../support/games/unity-game.js";
import { openCall } from "../../support/site-data.js";
import { copyDemo, tempFolder } from "../../support/temp.js";

const HOSTILE =
  "<img src=x onerror=alert(1)> **b** _i_ `c` | [l](u) ![m](u) @lead (#12) https://example.com &lt; $x$ \\";
const SECRET = "quartz";

async function published(folder, more) {
  const call = { location: locate(folder), set: {}, live: false, ...more };
  const contents = await openCall(call);
  const made = async (name) => (await LOADERS[`/data/${name}`]()).default(contents, call);
  return { made, report: reportOf(contents, call) };
}

const parsed = (html) => new JSDOM(html).window.document;
const rendered = (markdown) => parsed(new MarkdownIt({ html: true, linkify: true }).render(markdown));
const textOf = (node) => node.textContent.replaceAll("\u2060", "").replaceAll("\u00a0", " ");

describe("of a game with awkward names", async () => {
  const { made, report } = await published(tempFolder(unity.unityGame({ clips: { walk: { name: HOSTILE } } })));
  const [page, markdown] = [parsed(await made("findings.html")), await made("findings.md")];

  it("findings.html has its three sentences first, pictures, and each reader's work, and no script", () => {
    expect([...page.querySelectorAll("h2")].map(textOf)).toEqual([
      ...["What was wrong", "What changes", "What it gains"],
      expect.stringMatching(/^Its worst step in/),
      expect.stringMatching(/^Footprints in/),
      ...["Slide at each pace", "Slide on the test course", "Values to change"],
      ...["For the programmer", "For the animator", "For the designer", "The clips that it plays", "Inputs"],
    ]);
    expect(page.querySelectorAll('.r-steps img[src^="data:image/png"]')).toHaveLength(2);
    expect(
      page.querySelectorAll('script, [onerror], [src]:not([src^="data:"]), [href]:not([href^="data:"])'),
    ).toHaveLength(0);
    const work = textOf(page.querySelector("[data-reader=programmer]"));
    expect(work).toContain(HOSTILE);
    expect(work).toMatch(new RegExp(`${unity.PATHS.controller}:.*\\d+`, "s"));
  });

  it("findings.md keeps names as text, in sentences and in tables, and notifies nobody", () => {
    const comment = rendered(markdown);
    expect(comment.querySelectorAll("img, a, em, strong")).toHaveLength(0);
    expect([...comment.querySelectorAll("td")].filter((cell) => textOf(cell).includes(HOSTILE)).length).toBeGreaterThan(
      1,
    );
    expect(markdown).not.toMatch(/@lead|#12|https:\/\//);
    expect([...comment.querySelectorAll("li")].slice(0, 3).map((item) => textOf(item).replace(/^.*?: /, ""))).toEqual(
      [...page.querySelectorAll(".r-summary p")].map(textOf),
    );
  });

  it("findings.md stays within a comment's size, and says that it is cut", () => {
    const long = findingsMarkdown({ ...report, chapters: Array(60).fill(report.chapters[0]) });
    expect(long.length).toBeLessThan(LONGEST + 500);
    expect(long).toContain("The rest does not fit");
    expect(long.match(/<details/g)).toHaveLength(long.match(/<\/details>/g).length);
  });
});

it.each([
  [
    "Unity",
    unity.unityGame({
      script: unity.MOVE_SCRIPT.replace("= 1f;", `= 1f; // ${SECRET}\n const string Key = "${SECRET}";`).replace(
        "animator.SetFloat(",
        `animator.SetFloat("Lean", Vault.Open("${SECRET}") * 2);\n if (Vault.Has("${SECRET}")) speed = 9;\n animator.SetFloat(`,
      ),
    }),
  ],
  [
    "Godot",
    godot.godotGame({
      script: `${godot.moveScript(`$AnimationTree.set("parameters/blend_position", velocity.length() * Vault.open("${SECRET}")) # ${SECRET}`)}\nconst KEY = "${SECRET}"\n`,
    }),
  ],
])("a report of a %s game holds none of its scripts' text", async (_, files) => {
  const { made } = await published(tempFolder(files), { meshless: true });
  const tables = Object.values(unzipSync(await made("tables.zip"))).map((bytes) => strFromU8(bytes, true));
  const texts = await Promise.all(["findings.html", "findings.md", "project.json", "inputs.json"].map(made));
  const all = [JSON.stringify(unpackSite(await made("bake.bin")).bake), ...tables, ...texts].join("\n");
  expect(all.includes("Speed") || all.includes("blend_position")).toBe(true);
  expect(all.match(new RegExp(`.{0,80}(${SECRET}|Time\\.deltaTime|move_and_slide|Input\\.).{0,40}`, "g"))).toBe(null);
});

it("gives the animator each fault's frames and a picture, of a mannequin under --no-mesh", async () => {
  const files = { "clips/walk.glb": { clips: { walk: { ranges: { short: { from: 0.1, to: 0.7 } }, loop: true } } } };
  const folder = copyDemo(tempFolder({ "gaitbench.json": JSON.stringify({ version: 1, files }) }));
  const images = [];
  for (const meshless of [false, true]) {
    const { made } = await published(folder, { meshless });
    const fault = parsed(await made("findings.html")).querySelector("[data-reader=animator] .r-fault");
    expect(textOf(fault)).toMatch(/ in clips\/\w+\.glb, frames? \d+.* at 60 fps/);
    images.push(fault.querySelector("img").src);
  }
  expect(images[0]).not.toBe(images[1]);
});

it("names the file that keeps a game from being played", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
  const { made } = await published(tempFolder(godot.godotGame({ files: { [godot.PATHS.model]: pointer } })));
  expect(textOf(rendered(await made("findings.md")).body)).toMatch(
    /cannot be worked out.*First mend this, in models\/pip\.glb: .*LFS/s,
  );
});

it("gives a command that leaves alone the characters that the report leaves out", async () => {
  const files = godot.godotGame();
  const other = files[godot.PATHS.player]
    .replace('name="Player"', 'name="Enemy"')
    .replace("player/player.gd", "enemy.gd");
  const folder = tempFolder({ ...files, "enemy.tscn": other, "enemy.gd": godot.moveScript().replace("1.0", "1.5") });
  const { report, made } = await published(folder, { only: ["Player"], character: "Player" });
  expect(report.chapters.map(({ comparison }) => comparison.name)).toEqual(["Player"]);
  expect(await made("findings.md")).toContain('gaitbench fix . --character "Player" --write');
});
