import { beforeAll, expect, test } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { bakedTable } from "../../tables/tables.ts";
import * as answers from "../../tools/demo/rig/answers.ts";
import { expectNear, expectNearAround } from "./near.js";

let rowsOf;

beforeAll(async () => {
  const [character] = (await openProject(locate())).library.characters;
  rowsOf = (table, clip) => bakedTable(table, [{ character, settings: {} }]).rows.filter((row) => row.clip === clip);
});

test.each([
  ["walk", answers.WALK],
  ["run", answers.RUN],
])("the demo's %s", (name, { speed, duration, stride, duty, airTime }) => {
  const [row] = rowsOf("clips", name);
  expect(row).toMatchObject({ gait: name, loop: true, root_motion: false, cycles: 1 });
  expectNear(row.duration_s, duration, 1e-5);
  expectNear(row.speed_mps, speed, 0.005 * speed);
  expectNear(row.stride_m, stride, 0.005 * stride);
  expectNear(row.cadence_spm, 120 / duration, 0.01);
  expectNear(row.heading_deg, 0, 0.5);
  // A contact's two edges may be 50 ms out between them.
  expectNear(row.duty, duty, 0.05 / duration);
  expectNear(row.symmetry, 1, 0.01);
  expectNear(row.slide_mps, 0, 0.02 * speed);
  expect(rowsOf("air", name)).toHaveLength(airTime > 0 ? 2 : 0);

  const contacts = rowsOf("contacts", name);
  expect(contacts.map(({ foot }) => foot)).toEqual(["left", "right"]);
  for (const [side, { from_s, to_s }] of contacts.entries()) {
    expectNearAround(from_s, (side / 2) * duration, 0.025, duration);
    // The walk's toe eases off the floor, and has hardly moved two keys later.
    expectNearAround(to_s, (side / 2 + duty) * duration, 0.04, duration);
  }
});

test.each([
  ["jump", answers.JUMP],
  ["running-jump", answers.RUNNING_JUMP],
])("the demo's %s", (name, { speed, duration, windUp, airTime, recovery, rise }) => {
  const [row] = rowsOf("clips", name);
  expect(row).toMatchObject({ loop: false, root_motion: speed > 0, cycles: null });
  expectNear(row.duration_s, duration, 1e-5);
  expectNear(row.speed_mps, speed, 0.005);
  expectNear(row.wind_up_s, windUp, 0.025);
  expectNear(row.air_s, airTime, 0.04);
  expectNear(row.recovery_s, recovery, 0.025);
  expectNear(row.rise_m, rise, 0.04);
});

test("the demo's other clips go nowhere", () => {
  for (const name of ["idle", "wave", "land"])
    expect(rowsOf("clips", name)).toMatchObject([{ speed_mps: 0, gait: null, stride_m: null }]);
  expect(rowsOf("clips", "fall")).toMatchObject([{ speed_mps: null, slide_mps: null }]);
  expectNear(rowsOf("contacts", "land")[0].from_s, answers.LAND.touchDown, 0.025);
});
