// Every command, as a user would call it, for the tests of an installed package.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { EXPORTS } from "../../exporters/formats.ts";
import { DEMO, runCli } from "./cli.js";
import { unityGame } from "./games/unity-game.js";
import { contentsOf, tempFolder } from "./temp.js";

const RUN = { name: "run", duration_s: 1, move: "run" };
const course = (segment) => JSON.stringify({ version: 1, segments: [segment] });

const under = (folder, files) => Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]);
const demo = (...paths) => Object.fromEntries(paths.map((path) => [path, readFileSync(join(DEMO, path))]));

/** A folder in which the steps can be taken. Its projects are small, since there are many steps. */
export function tourFolder() {
  const outfit = { characters: { Pip: { outfit: { wear: { bottom: "shorts" } } } } };
  const clips = demo("Pip.glb", "clips/idle.glb", "clips/walk.glb", "clips/run.glb", "clips/jump.glb");
  const dressed = {
    ...demo("Pip.glb", "clips/walk.glb", "wardrobe/shorts.glb"),
    "gaitbench.json": JSON.stringify(outfit),
  };
  return tempFolder({
    ...Object.fromEntries([
      ...under("clips", clips),
      ...under("dressed", dressed),
      ...under("unity", unityGame({ newline: "\r\n" })),
    ]),
    "short.json": course(RUN),
    "hit.json": course({ ...RUN, throws: [{ at_s: 0.1, part: "left-forearm" }] }),
  });
}

/** A command line, which prints what matches `prints`, or writes a path that matches `writes`, and ends with `status`. */
const step = (line, outcome) => ({ line, args: line.split(" "), status: 0, ...outcome });

const WRITTEN = {
  gltf: /\.glb$/,
  json: /\.locomotion\.json$/,
  godot: /\.tscn$/,
  "godot-lock": /\.gd$/,
  unity: /\.cs$/,
  "unity-lock": /\.cs$/,
  unreal: /\.py$/,
  parquet: /clips\.parquet$/,
};

const common = (project) => [
  step(`measure ${project} --format csv`, { prints: /,walk,/ }),
  step(`simulate ${project} --course short.json --trace ${project}.csv --format csv`, { prints: /^run,/m }),
  step(`probe ${project}.csv --format csv`, { prints: /^run,/m }),
  step(`sweep ${project} --course short.json --vary turn.time=0.1,0.2 --format csv`, { prints: /^0\.2,/m }),
  step(`tune ${project} --course short.json --run-speed 2.75 --format csv`, { prints: /,move\.runSpeed,.*,2\.75,/ }),
  step(`encounters ${project} --hours 0.1 --format csv`, { prints: /^0\.1,/m }),
  ...Object.keys(EXPORTS).map((format) =>
    step(`export ${project} --to ${format} --out out/${project}-${format}`, { writes: WRITTEN[format] ?? /./ }),
  ),
];

const report = (project) => step(`report ${project} --out out/${project}-report`, { writes: /findings\.html$/ });

const game = (project, recorder) => [
  ...common(project),
  step(`measure ${project} --table setup --format csv`, { prints: new RegExp(`^${project},`, "m") }),
  step(`check ${project} --format csv`, { prints: /game-mismatch/, status: 1 }),
  step(`fix ${project} --format diff`, { prints: /^--- a\// }),
  step(`fix ${project} --write --format csv`, { prints: /^file,line,.*\n./ }),
  step(`fix ${project} --undo`, { writes: /\.(controller|tscn|gd)$/ }),
  step(`recorder ${project}`, { writes: recorder }),
  report(project),
];

/** For each project, in order. `open` never ends, so it is not among them. */
export const STEPS = {
  clips: [
    ...common("clips"),
    step("check clips --format csv", { prints: /in-place/ }),
    step("wardrobe dressed --format csv", { prints: /shorts/ }),
    step("simulate clips --course hit.json --table hits --format csv", { prints: /forearm/ }),
    report("clips"),
  ],
  unity: game("unity", /GaitbenchRecorder\.cs$/),
  godot: [step("sample godot --game", { writes: /project\.godot$/ }), ...game("godot", /gaitbench_recorder\.gd$/)],
};

/** Takes one step in `folder`, checks its outcome, and gives what it printed. `options` are those of `runCli`. */
export async function take({ line, args, status, prints, writes }, folder, options) {
  const before = writes && contentsOf(folder);
  const result = await runCli(args, { ...options, cwd: folder });
  expect(result.status, `${line}\n${result.stderr}`).toBe(status);
  if (prints) expect(result.stdout, line).toMatch(prints);
  else {
    const written = Object.entries(contentsOf(folder)).filter(([path, hash]) => before[path] !== hash);
    expect(
      written.map(([path]) => path),
      line,
    ).toContainEqual(expect.stringMatching(writes));
  }
  return result.stdout;
}
