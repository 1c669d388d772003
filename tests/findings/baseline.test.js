import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parseBaseline } from "../../findings/baseline/parse-baseline.ts";
import { BASELINE_IDS } from "../../findings/rules/regression.ts";
import { runCli } from "../support/cli.js";
import { glb } from "../support/rigs/files.js";
import { idle, run, walk } from "../support/rigs/moves.js";
import { openCharacter } from "../support/rigs/open.js";
import { tempFolder } from "../support/temp.js";
import { altered, findingsIn } from "./support.js";

const TAKES = { Idle: idle(), Walk: walk(), Run: run() };
const folderOf = (takes) =>
  Object.fromEntries(Object.entries(takes).map(([name, move]) => [`${name}.glb`, glb({ takes: { [name]: move } })]));
const { rows } = await openCharacter(folderOf(TAKES));

async function against(files, only = null) {
  const findings = await findingsIn(files, { baseline: { rows, only, skipped: [] } });
  return findings.filter(({ id }) => BASELINE_IDS.includes(id));
}

describe("against a baseline", () => {
  it("nothing is found in the same clips, in one of their files, or in one file of them all", async () => {
    expect(await against(folderOf(TAKES))).toEqual([]);
    expect(await against(folderOf({ Run: run() }), "Run.glb")).toEqual([]);
    expect(await against({ "hero.glb": glb({ takes: TAKES }) }, "hero.glb")).toEqual([]);
  });

  it.each([
    [walk({ stride: 1.15 }), /speed went from 1\.118 to 0\.989 m\/s, past the limit of 1\.062 m\/s/],
    [altered(walk(), ({ travel }) => ({ travel: travel.map((value) => 1.2 * value) })), /slide went from/],
    [walk({ cycles: 2.4 }), /no longer loops/],
  ])("a changed clip is an error (%#)", async (Walk, message) => {
    expect(await against(folderOf({ ...TAKES, Walk }))).toMatchObject([
      { id: "regression", severity: "error", clip: "Walk", message: expect.stringMatching(message) },
    ]);
  });

  it("a clip that is put in place is only a warning", async () => {
    expect(await against(folderOf({ ...TAKES, Walk: walk({ travels: false }) }))).toMatchObject([
      { severity: "warning" },
    ]);
  });

  it("a clip that is gone is an error, and a new one info", async () => {
    expect(await against(folderOf({ Idle: idle(), Walk: walk(), Jog: run() }))).toMatchObject([
      { id: "clip-gone", severity: "error", clip: "Run" },
      { id: "clip-new", severity: "info", clip: "Jog" },
    ]);
  });

  it("other clips altogether are one error", async () => {
    expect(await against(folderOf({ Jog: run() }))).toMatchObject([{ severity: "error", clip: null }]);
  });
});

describe("against a baseline of the first release", () => {
  async function remeasured(clip, change) {
    const old = rows.map(({ kind: _, ...row }) => (row.clip === clip ? { ...row, ...change(row) } : row));
    const findings = await findingsIn(folderOf(TAKES), { baseline: { rows: old, only: null, skipped: [] } });
    return findings.filter(({ id }) => BASELINE_IDS.includes(id));
  }

  it("nothing is found where the figures agree", async () => expect(await remeasured("", null)).toEqual([]));

  it.each([
    ["Walk", ({ speed_mps }) => ({ speed_mps: 1.08 * speed_mps })],
    ["Idle", () => ({ speed_mps: 0.5 })],
  ])("what measuring anew can explain in %s fails nothing, and asks for a new baseline", async (clip, change) => {
    expect(await remeasured(clip, change)).toMatchObject([
      { severity: "warning", clip: null, message: expect.stringContaining(clip) },
    ]);
  });

  it.each([
    ["Walk", ({ speed_mps }) => ({ speed_mps: 1.25 * speed_mps })],
    ["Idle", ({ duration_s }) => ({ duration_s: 2 * duration_s })],
  ])("more than that in %s is an error", async (clip, change) => {
    expect(await remeasured(clip, change)).toMatchObject([{ severity: "error", clip }]);
  });
});

describe("a baseline's file", () => {
  it("a name pairs with itself, however its accents are stored", async () => {
    const [apart, whole] = ["NFD", "NFC"].map((form) => folderOf({ ["Marché".normalize(form)]: walk() }));
    const baseline = { rows: (await openCharacter(apart)).rows, only: null, skipped: [] };
    expect((await findingsIn(whole, { baseline })).filter(({ id }) => BASELINE_IDS.includes(id))).toEqual([]);
  });

  const json = JSON.stringify(rows, null, 1);

  it.each(["utf8", "utf16le"])("is read as %s with a byte order mark", (encoding) => {
    expect(parseBaseline(Buffer.from(`\uFEFF${json}\r\n`, encoding), "old.json")).toHaveLength(3);
  });

  it.each([
    ["", "is empty"],
    ["[]", "lists no clips"],
    ['{ "version": 1 }', "is not a list"],
    ["file,character,clip\n", "is a table or CSV"],
    [json.slice(0, 99), "is cut short"],
    [`> npm run\n${json}`, "has other text before"],
    ['[{ "clip": "Walk", "foot": "left" }]', "is not the clips table"],
    ['[{ "clip": "Walk", "speed_mps": "1,2" }]', 'has "1,2" for speed_mps in row 1'],
    ['[{ "clip": "Walk", "speed_mps": 1e999 }]', "has too large a number for speed_mps"],
    ["[,]", "is not JSON"],
  ])("is refused with its cause (%#)", (text, cause) => {
    expect(() => parseBaseline(Buffer.from(text), "old.json")).toThrow(`The baseline old.json ${cause}`);
  });
});

describe("check", () => {
  it("passes the demo, and prints the columns", async () => {
    const { status, stdout, stderr } = await runCli(["check", "--format", "csv"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^id,severity,file,clip,time_s,message,fix/);
    expect(stderr).toContain("Passed: 0 errors");
  });

  it("fails on an unreadable file and a regression, and leaves out what is muted", async () => {
    const folder = tempFolder({
      "Walk.glb": await glb({ takes: { Walk: walk({ stride: 1 }) } }),
      "bad.fbx": "",
      "old.json": JSON.stringify(rows),
      "gaitbench.json": '{ "mute": { "clip-gone": "Moved" } }',
    });
    const { status, stdout } = await runCli([
      "check",
      folder,
      "--baseline",
      join(folder, "old.json"),
      "--format",
      "json",
    ]);
    const errors = JSON.parse(stdout).filter(({ severity }) => severity === "error");
    expect([status, errors.map(({ id }) => id)]).toEqual([1, ["unreadable-file", "regression"]]);
  });

  it("takes a missing baseline for a wrong call", async () => {
    expect(await runCli(["check", "--baseline", "none.json"])).toMatchObject({ status: 2, stdout: "" });
  });
});
