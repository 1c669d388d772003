import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { streamOf } from "../../cli/files/content.ts";
import { MANIFEST } from "../../cli/files/manifest.ts";
import { publishReport } from "../../cli/site/report-folder.ts";
import { UsageError } from "../../core/errors.ts";
import { contentsOf, tempFolder } from "../support/temp.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
afterEach(() => renameSync.mockReset());

const site = (name) => ["index.html", `${name}/data`].map((path) => ({ path, stream: streamOf(name) }));
const list = (folder) => readdirSync(folder).sort();

function earlierReport() {
  const out = join(tempFolder(), "a", "b");
  publishReport(site("first"), out);
  return out;
}

test("makes a missing folder, and marks it", () => {
  expect(list(earlierReport())).toEqual([MANIFEST, ".nojekyll", "first", "index.html"]);
});

test("takes a folder that looks empty", () => {
  const out = tempFolder({ ".DS_Store": "" });
  publishReport(site("first"), out);
  expect(list(out)).toContain("index.html");
});

test("replaces an earlier report, but not what was put beside it", () => {
  const out = earlierReport();
  writeFileSync(join(out, "CNAME"), "mine");
  publishReport(site("second"), out);
  expect(list(out)).toEqual([MANIFEST, ".nojekyll", "CNAME", "index.html", "second"]);
  expect(readFileSync(join(out, "index.html"), "utf8")).toBe("second");
});

test("keeps a file that was added among its own", () => {
  const out = earlierReport();
  writeFileSync(join(out, "first", "logo.png"), "mine");
  publishReport(site("second"), out);
  expect(list(join(out, "first"))).toEqual(["logo.png"]);
});

test.each(["index.html", "first/data"])("writes nothing over an edited %s, unless forced", (path) => {
  const out = earlierReport();
  writeFileSync(join(out, path), "mine");
  const before = contentsOf(out);
  expect(() => publishReport(site("second"), out)).toThrow(/(index.html|data) is changed since.*--force/s);
  expect(contentsOf(out)).toEqual(before);
  publishReport(site("second"), out, { force: true });
  expect(list(out)).toEqual([MANIFEST, ".nojekyll", "index.html", "second"]);
});

test("replaces a report that kept no hashes only when forced, and keeps what was added to it", () => {
  const out = tempFolder({
    [MANIFEST]: JSON.stringify({ report: [MANIFEST, "index.html", "_file"] }),
    "index.html": "old",
    "_file/data/bake.0123abcd.bin": "old",
    "_file/logo.png": "mine",
    CNAME: "mine",
  });
  expect(() => publishReport(site("second"), out)).toThrow(/bake.0123abcd.bin.*--force/s);
  publishReport(site("second"), out, { force: true });
  expect(Object.keys(contentsOf(out))).toEqual([
    MANIFEST,
    ".nojekyll",
    "CNAME",
    "_file/logo.png",
    "index.html",
    "second/data",
  ]);
});

test.each([
  ["other files", { "index.html": "mine" }],
  ["an export", { [MANIFEST]: "", "walk.glb": "" }],
])("leaves a folder of %s alone", (_, files) => {
  const out = tempFolder(files);
  expect(() => publishReport(site("first"), out)).toThrow(UsageError);
  expect(list(out)).toEqual(Object.keys(files));
});

test("refuses a file", () => {
  expect(() => publishReport(site("first"), join(tempFolder({ out: "" }), "out"))).toThrow(/not a folder/);
});

test("a failure half way through the swap leaves the earlier report whole", async () => {
  const out = earlierReport();
  const before = list(out);
  const real = await vi.importActual("node:fs");
  renameSync.mockImplementation((from, to) => {
    if (to === join(out, "index.html")) throw Object.assign(new Error("EBUSY"), { code: "EBUSY", syscall: "rename" });
    real.renameSync(from, to);
  });
  expect(() => publishReport(site("second"), out)).toThrow(/another program is using it/);
  expect(list(out)).toEqual(before);
  expect(readFileSync(join(out, "index.html"), "utf8")).toBe("first");
});
