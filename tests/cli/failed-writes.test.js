import { spawnSync } from "node:child_process";
import { existsSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { stageBundles } from "../../cli/framework/bundles.ts";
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
    env: { ...process.env, TSX_DISABLE_CACHE: "1" },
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

test("a temporary folder that cannot be used is named, with the way out", async () => {
  const missing = join(tempFolder({ file: "" }), "file", "tmp");
  const env = { TMPDIR: missing, TEMP: missing, TSX_DISABLE_CACHE: "1" };
  const { status, stderr } = await runCli(["report", "--out", join(tempFolder(), "site")], { env });
  expect(stderr).toMatch(/error: Cannot build the pages in .*tmp: .*Set TMPDIR/);
  expect(status).toBe(1);
});

test("a bundle comes from the cache, and is made again if that is damaged", async () => {
  const cache = tempFolder();
  vi.stubEnv("XDG_CACHE_HOME", cache);
  const staged = async (contents) => {
    const folder = tempFolder();
    await stageBundles(folder, ["the same key"], [{ stdin: { contents }, outfile: join(folder, "a.js") }]);
    return readFileSync(join(folder, "a.js"), "utf8");
  };
  expect(await staged("first()")).toContain("first");
  expect(await staged("second()")).toContain("first");
  const bakes = join(cache, "gaitbench", "bakes");
  for (const name of readdirSync(bakes))
    writeFileSync(join(bakes, name), readFileSync(join(bakes, name), "latin1").replace("first", "wrong"), "latin1");
  expect(await staged("third()")).toContain("third");
  vi.unstubAllEnvs();
});
