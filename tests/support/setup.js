// Fails a test that reaches off loopback, in this process or in a CLI that it starts, even if the error is caught.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect } from "vitest";
import "./offline.js";
import { tempFolder } from "./temp.js";

const log = join(tempFolder(), "outside-requests");
process.env.GAITBENCH_OUTSIDE_LOG = log;

function expectNoOutsideRequests() {
  const requests = existsSync(log) ? readFileSync(log, "utf8") : "";
  rmSync(log, { force: true });
  expect(requests, "connections off loopback").toBe("");
}

afterEach(expectNoOutsideRequests);
afterAll(expectNoOutsideRequests);

// The lowest layers have no plug points, and their tests start sooner without the features.
if (!/[\\/]tests[\\/](math|core)[\\/]/.test(expect.getState().testPath)) {
  await import("../../features/install/effects.ts");
  await import("../../features/install/node/command-line.ts");
}
