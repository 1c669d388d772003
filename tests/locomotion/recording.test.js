import { csvFormat, csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { readRecording } from "../../loaders/recording/read-recording.ts";
import { SLOPES, STANDARD } from "../../locomotion/course/course.ts";
import { judgeRecording } from "../../locomotion/recording/judge.ts";
import { loadCharacter } from "../support/characters.js";
import { OUTING, traced } from "../support/trace.js";

const moveset = (await loadCharacter()).moveset();
const judge = (csv) => judgeRecording(readRecording(Buffer.from(csv)));
const resultsOf = (csv) => judge(csv).segments.map(({ result }) => result);

const LEAST = ["time_s", "joint", "x", "y", "z"];
const PLAIN = { "blend.clock": "time", "move.walkSpeed": 0.5, "move.runSpeed": 3 };
const outing = traced(moveset, PLAIN, OUTING);
const rows = csvParse(outing.csv);
const [, walk, run] = outing.results;

function expectSame(results, expected, columns, digits) {
  expect(results.map(({ segment }) => segment)).toEqual(expected.map(({ segment }) => segment));
  for (const [i, row] of expected.entries())
    for (const column of columns)
      expect(results[i][column], `${row.segment} ${column}`).toBeCloseTo(row[column], digits);
}

describe("a course's own trace gives the course's figures", () => {
  const columns = "start_s duration_s travel_m planted_s slide_mps slide_max_mps sink_m".split(" ");
  const switched = {
    ...SLOPES,
    segments: [0, 1, 0].map((lock, i) => ({
      name: `${i}`,
      duration_s: 2,
      move: "run",
      set: { "feet.lock": lock > 0 },
    })),
  };
  test.each([
    ["on level ground", {}, STANDARD, ["float_m"]],
    ["on slopes, with jumps under gravity", { "jump.style": "ballistic" }, SLOPES, ["float_m"]],
    ["with no standing, and the lock going on and off", {}, switched, []],
  ])("%s", (_, settings, course, more) => {
    const { csv, results } = traced(moveset, settings, course);
    expect(judge(csv).messages).toEqual([]);
    expectSame(resultsOf(csv), results, [...columns, ...more], 2.5);
    expectSame(resultsOf(csv), results, ["slide_mps"], 4);
  });

  test("with no more than positions and names", () => {
    expectSame(resultsOf(csvFormat(rows, [...LEAST, "segment"])), outing.results, ["slide_mps", "planted_s"], 3);
  });

  test("on slopes it finds whether the feet follow the terrain or the body", () => {
    for (const lock of [false, true]) {
      const [off, mine] = [false, lock].map((on) =>
        traced(moveset, { "feet.lock": on }, { ...OUTING, ground: "slopes" }),
      );
      const levels = csvParse(off.csv);
      const recorded = csvParse(mine.csv).map((row, i) => ({ ...row, floor_y: levels[i].floor_y, standing_m: "" }));
      expectSame(resultsOf(csvFormat(recorded)), mine.results, ["slide_mps"], 1.5);
    }
  });
});

describe("a recording from elsewhere", () => {
  const steady = (csv) => {
    const results = resultsOf(csv);
    return ["walk", "run"].map((name) => results.filter(({ segment }) => segment.endsWith(name)));
  };

  test.each([
    ["at 120 frames a second", () => true],
    ["at 30", ({ step }) => step % 4 === 0],
    ["at an uneven rate", ({ step }) => [0, 1, 4, 6].includes(step % 11)],
    ["of the toes alone", ({ joint }) => joint.endsWith("Toes")],
  ])("%s is split by its speed", (name, keep) => {
    const csv = csvFormat(rows.filter(keep), LEAST);
    const kinds = resultsOf(csv).map(({ segment }) => segment.replace(/^\d+ /, ""));
    expect(kinds.filter((kind) => ["stand", "walk", "run"].includes(kind))).toEqual(["stand", "walk", "run", "stand"]);
    const [[walked], [ran]] = steady(csv);
    expect(ran.travel_m / ran.duration_s).toBeCloseTo(3, 1);
    // Without the legs' length, the band in which a toe is planted is a person's.
    if (name === "of the toes alone") return expect(judge(csv).messages).toEqual([expect.stringMatching(/only feet/)]);
    expect(Math.abs(walked.slide_mps - walk.slide_mps)).toBeLessThan(0.04);
    expect(Math.abs(ran.slide_mps / run.slide_mps - 1)).toBeLessThan(0.1);
  });

  test("says how fast the feet carry the body", () => {
    expect(steady(csvFormat(rows, LEAST))[1][0].cause).toMatch(/moves at (3\.0|2\.9)\d m\/s .* step at 2\.[01]\d m\/s/);
  });

  test("a teleport and a pause are left out", () => {
    const moved = rows.map((row) => ({
      ...row,
      x: Number(row.x) + (row.step > 400 ? 2 : 0),
      time_s: Number(row.time_s) + (row.step > 900 ? 60 : 0),
    }));
    const csv = csvFormat(moved, [...LEAST, "segment"]);
    expect(judge(csv).messages).toEqual([expect.stringMatching(/2 frames with a teleport/)]);
    expectSame(resultsOf(csv), outing.results, ["slide_mps", "slide_max_mps", "duration_s"], 1.5);
  });

  test("a run that hovers is judged as if it were on the floor", () => {
    const lifted = rows.map((row) => ({ ...row, y: Number(row.y) + (row.step > 660 && row.step < 1140 ? 0.015 : 0) }));
    const { segments, messages } = judge(csvFormat(lifted, [...LEAST, "segment", "ground_y"]));
    expect(messages).toEqual([expect.stringMatching(/hover in =run/)]);
    expect(segments[2].result.slide_mps).toBeCloseTo(run.slide_mps, 1);
  });

  test("a jump is a segment of its own", () => {
    const lifted = rows.map((row) => ({ ...row, y: Number(row.y) + (row.step > 840 && row.step < 900 ? 0.5 : 0) }));
    const jumps = resultsOf(csvFormat(lifted, [...LEAST, "ground_y"])).filter(({ segment }) => /jump/.test(segment));
    expect(jumps).toMatchObject([{ slide_mps: null, duration_s: expect.closeTo(0.5, 1) }]);
  });

  test.each([
    ["never stands", ({ step }) => step > 300 && step < 1100, (row) => row, /never stands still/],
    ["climbs with no ground_y", () => true, (row) => ({ ...row, y: Number(row.y) + row.z / 20 }), /not level/],
    ["is in centimetres", () => true, (row) => ({ ...row, x: 100 * row.x, y: 100 * row.y, z: 100 * row.z }), /metres/],
  ])("one that %s says so", (_, keep, change, message) => {
    expect(judge(csvFormat(rows.filter(keep).map(change), LEAST)).messages).toEqual([expect.stringMatching(message)]);
  });
});

describe("the file", () => {
  const short = rows.filter(({ step }) => step % 4 === 0 && step < 400);
  const csv = csvFormat(short);
  const expected = resultsOf(csv);

  test.each([
    ["CRLF and a BOM", `\ufeff${csv.replaceAll("\n", "\r\n")}`],
    ["UTF-16 with tabs", Buffer.from(`\ufeff${csv.replaceAll(",", "\t")}`, "utf16le")],
    ["semicolons and decimal commas", `sep=;\n${csv.replaceAll(",", ";").replaceAll(".", ",")}`],
    [
      "a title, capitals and empty rows",
      `Run 3,,\n\n${csv.replace("time_s,", " Time_S ,").replace("\n4,", "\n,,,\n4,")}\n\n`,
    ],
    ["rows sorted by joint", csvFormat(short.toReversed().sort((a, b) => a.joint.localeCompare(b.joint)))],
    ["snake_case joints", csv.replace(/[a-z](?=[A-Z])/g, "$&_").toLowerCase()],
    ["a title that names a column", `Exported, by time_s\n${csv}`],
    ["a comma in its first heading", csv.replaceAll(",", ";").replace("step", '"step, from 0"')],
    ["a last line that stops inside a number", `${csv}\n400,3.4,walk,hips,0.1,0.2,-`],
    ["a last line that is cut short", `${csv}\n400,3.4,walk,hips,0.1`],
  ])("may have %s", (_, content) => expect(resultsOf(content)).toEqual(expected));

  test.each([
    ["", /no header with the columns time_s, joint, x, y and z/],
    ["time_s,joint,x,y\n", /lacks z/],
    ["time_s,joint,x,y,z\n", /no rows/],
    ["time_s,joint,x,y,z\n0,hips,0,1,0\n1,hips,0,1,0", /no feet/],
    ["time_s,joint,x,y,z\n0,leftFoot,0,0,0", /fewer than two frames/],
    ["time_s,joint,x,y,z\n\n0,leftFoot,NaN,0,0", /Line 3: x is "NaN"/],
    ["time_s,joint,x,y,z\n0,leftFoot,0\n1,leftFoot,0,0,0", /Line 2: it has too few cells/],
    ["time_s,joint,x,y,z\n0,5,leftFoot,0,1,0,0", /Line 2: it has 7 cells under 5 columns. Write decimals with a point/],
    ["time_s;joint;x;y;z\n0,5;leftFoot;1.234;0;0", /Line 2: x is "1.234", where earlier numbers have ","/],
    ["time_s,joint,x,y,z\n0,leftFoot,0,0,0\n0,leftFoot,1,0,0", /Line 3: leftFoot is in two places at 0 s/],
    ["time_s joint x y z", /set apart by commas/],
    ["PK\x03\x04", /Save the sheet as CSV/],
    ["time_s,joint,x,y,z\n<<<<<<< HEAD\n", /Line 2: it has an unresolved merge conflict/],
    ["time_s,joint,x,y,z\n0,leftFoot,1e300,0,0", /Line 2: x is 1e\+300, which is too large/],
    ['time_s,joint,x,y,z,segment\n0,leftFoot,0,0,0,"a\nb"\n1,leftFoot,?,0,0', /Line 4: x is "\?"/],
    [csv.replace(",walk,", ',"walk,'), /a quotation mark is not closed/],
    [csv.replace(",y,z,", ",z,y,"), /height as y/],
  ])("%#: one that cannot be judged is refused with its cause", (content, cause) => {
    expect(() => judge(content)).toThrow(cause);
  });

  test.each([
    ["times in milliseconds", csvFormat(short.map((row) => ({ ...row, time_s: 1000 * row.time_s }))), /in seconds/],
    ["names in Windows-1252", Buffer.from(csv.replaceAll("walk", "marché"), "latin1"), /CSV UTF-8/],
  ])("with %s says so", (_, content, message) => {
    expect(judge(content).messages).toContainEqual(expect.stringMatching(message));
  });

  test("over the limit is refused unread", () => {
    expect(() => readRecording({ length: 501 * 2 ** 20 })).toThrow(/501 MB, over the limit of 500 MB/);
  });
});
