import { describe, expect, it } from "vitest";
import { speedTask } from "../../exporters/before-after/tuned-versions.ts";
import { doubtsOf } from "../../exporters/doubts.ts";
import { exportGltf } from "../../exporters/gltf/export-gltf.ts";
import { findingsOf } from "../../findings/character-findings.ts";
import { CORPUS, measureSet } from "../corpus/corpus.js";
import "../../features/install/report.ts";
import { glb } from "../support/rigs/files.js";
import { idle, run, walk } from "../support/rigs/moves.js";
import { openCharacter } from "../support/rigs/open.js";
import { altered, findingsIn, findingsOfTakes, raised, warped, withId } from "./support.js";

const TURN = 2 * Math.PI;
const found = async (id, takes, options) => withId(await findingsOfTakes(takes, options), id);
const scaled = (move, factor) => altered(move, ({ travel }) => ({ travel: travel.map((value) => value * factor) }));
const numberIn = (text, pattern) => Number(text.match(pattern)[1]);
const opened = (takes, file) => openCharacter({ "hero.glb": glb({ takes, mesh: "skin", ...file }) });
/** Both steps alike, with planted feet that speed up and slow down. */
const surging = (move, by) => warped(move, (fraction) => fraction + by * Math.sin(2 * TURN * fraction));

async function exported(takes, options, file) {
  const { character } = await opened(takes, file);
  return { "hero.glb": Object.values(await exportGltf({ character, settings: {} }, options))[0] };
}

describe("a fix, applied as it is worded,", () => {
  it("scales root motion to leave the slide that it says", async () => {
    const [{ fix }] = await found("foot-slide", { Walk: scaled(walk(), 1.5) });
    const { row } = await opened({ Walk: scaled(walk(), 1.5) });
    const mended = await opened({ Walk: scaled(walk(), (1.5 * numberIn(fix, /step at ([\d.]+)/)) / row.speed_mps) });
    expect(mended.row.slide_mps).toBeCloseTo(numberIn(fix, /leaves ([\d.]+)/), 1);
    expect(mended.row.slide_mps).toBeLessThan(row.slide_mps / 5);
  });

  it("cleans a clip to leave the slide that it says", async () => {
    const swerving = altered(walk(), ({ foot }, fraction) => ({
      foot: (offset) => foot(offset).with(0, 0.06 * Math.sin(2 * TURN * fraction)),
    }));
    const [{ fix }] = await found("foot-slide", { Walk: swerving });
    const { row } = await openCharacter(await exported({ Walk: swerving }, { clean: true }));
    expect(row.slide_mps).toBeCloseTo(numberIn(fix, /--clean", which leaves ([\d.]+)/), 1);
  });

  it.each([
    ["loop-pop", { Walk: altered(walk(), ({ arm }, at) => ({ arm: arm + 0.06 * at })) }, { closeLoops: true }, {}],
    ["missing-closing-key", { Walk: walk() }, {}, { closingKey: false }],
    ["out-of-phase", { Walk: walk(), Run: warped(run(), (at) => at + 0.3) }, { alignPhase: true }, {}],
  ])("ends %s with the export that it names", async (id, takes, options, file) => {
    expect(await found(id, takes, { file })).toMatchObject([{ fix: expect.stringContaining("export --to gltf") }]);
    expect(withId(await findingsIn(await exported(takes, options, file)), id)).toEqual([]);
  });

  it("lowers a clip to the floor", async () => {
    const [{ fix }] = await found("feet-above-floor", { Walk: raised(walk(), 0.1) });
    const lowered = raised(walk(), 0.1 - numberIn(fix, /by ([\d.]+) cm/) / 86);
    const left = (await findingsOfTakes({ Walk: lowered })).filter(({ id }) => id.endsWith("floor"));
    expect(left).toEqual([]);
  });

  it("turns a clip straight", async () => {
    const [{ fix }] = await found("drift", { Walk: walk({ headingDeg: 6 }) });
    expect(await found("drift", { Walk: walk({ headingDeg: 6 - numberIn(fix, /([\d.]+)° to the right/) }) })).toEqual(
      [],
    );
  });

  it("brings the game's speed to the clip's", async () => {
    const at = (speed) => found("game-speed", { Walk: walk(), Run: run() }, { settings: { "move.runSpeed": speed } });
    const [{ fix }] = await at(6);
    expect(await at(numberIn(fix, /nearer to ([\d.]+)/))).toEqual([]);
  });
});

describe("a sound clip", () => {
  it("keeps its root motion when a toe swings through the floor", async () => {
    const findings = await findingsOfTakes({ Walk: walk({ lift: -0.02 }) });
    expect(withId(findings, "drift")).toEqual([]);
    expect(findings.filter(({ fix }) => /Scale its root/.test(fix))).toEqual([]);
  });

  it("is only told of a toe that drags", async () => {
    expect(await found("foot-slide", { Walk: walk({ lift: 0.01 }) })).toMatchObject([
      { severity: "info", title: expect.stringContaining("drags") },
    ]);
  });

  it.each([
    ["Walk", 0, 1],
    ["Walk", 180, 0],
    ["Walk_Injured", 0, 0],
  ])("called %s and heading %i° has %i limps for one low step", async (name, headingDeg, count) => {
    const uneven = altered(walk({ headingDeg }), ({ foot }) => ({
      foot: (offset) => foot(offset).with(1, foot(offset)[1] * (offset ? 0.4 : 1)),
    }));
    expect(await found("limp", { [name]: uneven })).toHaveLength(count);
  });
});

describe("a speed in doubt", () => {
  const takes = { Walk: surging(walk({ travels: false }), 0.02) };

  it("is given as its range, with the cause", async () => {
    const { character, row } = await opened(takes);
    const subject = { character, settings: {} };
    expect(row.speed_doubt).not.toBeNull();
    const [{ title, message }] = await found("in-place", takes);
    expect(title).toContain(`${row.speed_low_mps.toFixed(2)} to ${row.speed_high_mps.toFixed(2)} m/s`);
    expect(message).toMatch(/since its .*feet/);
    expect(doubtsOf(subject)).toEqual([expect.stringMatching(/may go at .* since its .*feet/)]);
    const { listing, lines } = speedTask({ moveset: character.moveset(), settings: {} });
    expect(listing.rows[0][2]).toEqual([{ strong: expect.stringMatching(/^[\d.]+ to [\d.]+$/) }]);
    expect(lines[1].join("")).toMatch(/No one speed fits Walk, since its .*feet/);
  });

  it("blames the game's speed only if it is too fast for the whole range", async () => {
    const { row } = await opened(takes);
    const at = async (speed) =>
      (await found("game-speed", takes, { settings: { "move.walkSpeed": speed } })).filter(({ title }) =>
        /walk/.test(title),
      );
    expect(1.24 * row.speed_high_mps).toBeGreaterThan(1.25 * row.speed_mps);
    expect(await at(1.24 * row.speed_high_mps)).toEqual([]);
    expect(await at(1.5 * row.speed_high_mps)).toMatchObject([{ severity: "warning" }]);
  });
});

it.skipIf(!CORPUS)("does not say that a beast limps whose feet come down in even time", async () => {
  const [subject] = (await measureSet("../cases/reported/kaiju")).subjects;
  const limps = withId(findingsOf(subject, { version: 1 }), "limp");
  expect(limps.map(({ severity }) => severity)).not.toContain("warning");
});

it("names the engine's own setting in a game, and only there", async () => {
  const takes = { Idle: idle(), Walk: raised(walk(), 0.06) };
  const fixIn = async (engine) => (await found("feet-above-floor", takes, { engine }))[0].fix;
  expect(await fixIn("unity")).toContain("In Unity, that is Offset under Root Transform Position (Y)");
  for (const engine of ["godot", undefined]) expect(await fixIn(engine)).toMatch(/throughout the clip\.$/);
});
