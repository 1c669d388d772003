import { spawnSync } from "node:child_process";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, runCli } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

const BIN = join(CHECKOUT, "bin", "gaitbench.js");

test.skipIf(process.platform === "win32")("an export that runs out of room leaves the earlier one whole", () => {
  const out = tempFolder({ ".gaitbench-output": "{}", "Pip.glb": "earlier" });
  const limited = [
    "-c",
    'ulimit -f 100; exec "$@"',
    "sh",
    process.execPath,
    BIN,
    "export",
    "--to",
    "gltf",
    "--force",
    "--out",
    out,
  ];
  const { status, stderr } = spawnSync("sh", limited, {
    encoding: "utf8",
    env: { ...process.env },
  });
  expect(stderr).toMatch(/error: Cannot write .*Pip\.glb: it is too large for that disk/);
  expect(status).toBe(1);
  expect(readdirSync(out).sort()).toEqual([".gaitbench-output", "Pip.glb"]);
  expect(readFileSync(join(out, "Pip.glb"), "utf8")).toBe("earlier");
});

test.skipIf(!existsSync("/dev/full"))("output to a full disk is an error that says so", () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = spawnSync(process.execPath, [BIN, "simulate"], { encoding: "utf8", stdio });
  expect(stderr).toMatch(/error: Cannot write the output: the disk is full\.\n$/);
  expect(status).toBe(1);
});

test("a report needs no temporary folder", async () => {
  const missing = join(tempFolder({ file: "" }), "file", "tmp");
  const env = { TMPDIR: missing, TEMP: missing, TSX_DISABLE_CACHE: "1" };
  const { status, stderr } = await runCli(["report", "--out", join(tempFolder(), "site")], { env });
  expect(status, stderr).toBe(0);
});
