import { NodeIO } from "@gltf-transform/core";
import { expect } from "vitest";
import { withCode } from "../../core/format.ts";
import { projectFindings } from "../../findings/project-findings.ts";
import { jargonIn } from "../support/plain-words.js";
import { glb } from "../support/rigs/files.js";
import { openFiles } from "../support/rigs/open.js";

/** The findings of a folder of `files`. Each must have a chart of finite numbers, and be in plain words. */
export async function findingsIn(files, { settings = {}, baseline, engine, ...project } = {}) {
  const { characters, problems } = await openFiles(files, project);
  const game = { engine, characters: [], imports: {}, messages: [] };
  if (engine) for (const character of characters) character.library = { characters, problems, game };
  const subjects = characters.map((character) => ({ character, settings }));
  const findings = projectFindings({ subjects, problems, whole: true, baseline }, { version: 1, ...project });
  for (const { evidence, title, message, fix } of findings) {
    expect(JSON.stringify(evidence())).not.toMatch(/null/);
    expect(message + fix).not.toMatch(/NaN|undefined|Infinity/);
    expect(`${title} ${message} ${fix}`).not.toContain("`");
    expect(jargonIn([title, evidence().x, ...withCode(`${message} ${fix}`, () => "")].join(" "))).toEqual([]);
  }
  return findings;
}

/** The findings of one file that holds `takes`. */
export const findingsOfTakes = (takes, { file, ...project } = {}) =>
  findingsIn({ "hero.glb": glb({ takes, mesh: "skin", ...file }) }, project);

export const withId = (findings, id) => findings.filter((finding) => finding.id === id);

/** A move with each state changed by `change(state, fraction of the move, time)`. */
export const altered = (move, change) => ({
  ...move,
  at: (time) => ({ ...move.at(time), ...change(move.at(time), time / move.duration, time) }),
});

/** A move played on the clock `warp`, from and to fractions of its length. */
export const warped = (move, warp) => ({ ...move, at: (time) => move.at(warp(time / move.duration) * move.duration) });

export const raised = (move, legs) =>
  altered(move, ({ drop, foot }) => ({
    drop: drop - legs,
    foot: (offset) => foot(offset).with(1, foot(offset)[1] + legs),
  }));

/** A GLB with `edit` applied to the sampler of each rotation of the bones that match. */
export async function withRotations(bytes, bones, edit) {
  const io = new NodeIO();
  const document = await io.readBinary(await bytes);
  for (const channel of document.getRoot().listAnimations()[0].listChannels())
    if (channel.getTargetPath() === "rotation" && bones.test(channel.getTargetNode().getName()))
      edit(channel.getSampler());
  return io.writeBinary(document);
}
