import { expect, it } from "vitest";
import { slideVerdict } from "../../analysis/checks/slide-verdict.ts";
import { createProgram } from "../../bin/main.ts";
import { withCode } from "../../core/format.ts";
import { slideAnswer } from "../../locomotion/course/slide-answer.ts";
import { DEMO, runCli } from "../support/cli.js";

const lastLine = ({ stderr }) => stderr.trimEnd().split("\n").at(-1);

it("judges slide against the body's speed, and against its legs when it stands or sprints", () => {
  expect([0.7, 0.75, 1.5].map((slide) => slideVerdict(slide, 9, 1))).toEqual(["hard to see", "noticeable", "obvious"]);
  expect([0.19, 0.2, 0.7].map((slide) => slideVerdict(slide, 2, 1))).toEqual(["hard to see", "noticeable", "obvious"]);
  expect([0.02, 0.03, 0.4].map((slide) => slideVerdict(slide, 0, 1))).toEqual(["hard to see", "noticeable", "obvious"]);
});

it("names the move that slides most, and leaves the user's own names alone", () => {
  const answer = (slides) =>
    slideAnswer(
      Object.entries(slides).map(([segment, slide_mps]) => ({ segment, slide_mps, travel_m: 4, duration_s: 2 })),
      1,
    );
  expect(answer({ walk: 0.1, "running-jump": 0.3 })).toBe(
    "feet slide most in the running jump, at 0.30 m/s (noticeable)",
  );
  expect(answer({ walk: null, "my-dash": 1 })).toContain("in the my-dash,");
  expect(answer({ walk: 0.001 })).toBe("no planted foot slides");
  expect(answer({ walk: null })).toContain("no foot was planted");
});

it("sets as code what a message says to type, and no other quotation", () => {
  const marked = (text) => withCode(text, (code) => `<${code}>`).join("");
  expect(marked('Run "gaitbench fix --write" ("--set a.b=1"), or set "loop".')).toBe(
    "Run <gaitbench fix --write> (<--set a.b=1>), or set <loop>.",
  );
  for (const text of ['"Left Strafe" and "Right Strafe"', '{ "walk": 2 }']) expect(marked(text)).toBe(text);
});

it("has no backtick in any command's help", () => {
  const program = createProgram();
  for (const command of [program, ...program.commands]) expect(command.helpInformation()).not.toContain("`");
});

it("ends measure with the speeds to move at", async () => {
  const { stdout, stderr } = await runCli(["measure", DEMO, "--character", "Pip"]);
  expect(lastLine({ stderr })).toBe(
    "To keep Pip's feet planted at play rate 1, move walk at 0.62 m/s and run at 2.10 m/s.",
  );
  expect(stdout).not.toContain("To keep");
});

it("ends simulate with the figure of its worst row, and says nothing of it beside JSON", async () => {
  const call = ["simulate", DEMO, "--set", "feet.lock=false"];
  const [table, json] = await Promise.all([runCli(call), runCli([...call, "--format", "json"])]);
  const worst = Math.max(...JSON.parse(json.stdout).map(({ slide_mps }) => slide_mps));
  expect(lastLine(table)).toBe(`Feet slide most in the pivot, at ${worst.toFixed(2)} m/s (noticeable).`);
  expect(json.stderr).not.toContain("slide most");
});

it("ends sweep with the flags of the values that slide least", async () => {
  const result = await runCli(["sweep", DEMO, "--vary", "blend.clock=time,distance"]);
  expect(lastLine(result)).toMatch(/slide least, at [\d.]+ m\/s over the course, with --set blend\.clock=distance$/);
});
