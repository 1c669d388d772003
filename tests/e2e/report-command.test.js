import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MANIFEST } from "../../cli/files/manifest.ts";
import { CHECKOUT, runCli } from "../support/cli.js";
import { sharedReport } from "../support/shared-report.js";
import { tempFolder } from "../support/temp.js";

test("no files is status 2, and writes nothing", async () => {
  const out = join(tempFolder(), "site");
  const { status, stderr } = await runCli(["report", tempFolder(), "--out", out]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/fbx/i);
  expect(existsSync(out)).toBe(false);
});

test("a folder of other files is refused", async () => {
  const out = tempFolder({ "notes.txt": "mine" });
  const { status, stderr } = await runCli(["report", "--out", out]);
  expect(status).toBe(2);
  expect(stderr).toContain("holds other files");
  expect(readdirSync(out)).toEqual(["notes.txt"]);
});

test("an unreadable file is status 1, and the site is still built, with no path of this machine", async () => {
  const { root, out: site, status, stdout, stderr } = await sharedReport();
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain("broken.glb");

  expect(readdirSync(site)).toEqual(expect.arrayContaining([MANIFEST, "index.html", "tune.html", "query.html"]));
  const files = readdirSync(site, { recursive: true }).filter((file) => statSync(join(site, file)).isFile());
  const paths = [CHECKOUT, root, process.env.XDG_CACHE_HOME];
  expect(files.filter((file) => paths.some((path) => readFileSync(join(site, file)).includes(path)))).toEqual([]);
  expect(readFileSync(join(site, "index.html"), "utf8")).not.toContain("duckdb");
});
