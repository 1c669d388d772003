import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import WebSocket from "ws";
import { runCli, startOpen } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

const root = tempFolder({ "private.txt": "not for the browser" });
const projectFile = join(root, "gaitbench.json");

let server;
let own;

beforeAll(async () => {
  server = await startOpen([root]);
  own = new URL(server.url);
});
afterAll(() => server?.stop());

/** fetch would tidy the path, and refuses to set Host. Whatever the headers say, this goes to our own server. */
async function ask(path, { body, ...options } = {}) {
  const [response] = await once(
    request({ host: own.hostname, port: own.port, path, ...options }).end(body),
    "response",
  );
  return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

function save(body, headers = {}) {
  return ask("/_gaitbench/save", {
    method: "POST",
    headers: { Origin: own.origin, "Content-Type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

async function connect(headers) {
  const socket = new WebSocket(`ws://${own.host}/_observablehq`, { headers });
  const outcome = await once(socket, "open").then(
    () => "open",
    (error) => error.message,
  );
  socket.terminate();
  return outcome;
}

test("opens on an empty folder, with only its address on stdout", async () => {
  const { status, text } = await ask("/query.html");
  expect(status).toBe(200);
  expect(text).toContain('<a href="./query.html" aria-current="page">');
  expect(server.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  expect(server.output.stderr).toMatch(/fbx/i);
});

test("a busy port is a clear error", async () => {
  const { status, stderr } = await runCli(["open", root, "--no-open", "--port", own.port]);
  expect(status).toBe(2);
  expect(stderr).toContain(`port ${own.port}: it is in use`);
});

test("answers only to its own name and origin", async () => {
  expect((await ask("/", { headers: { Host: `localhost:${own.port}` } })).status).toBe(200);
  expect((await ask("/", { headers: { Host: `other.test:${own.port}` } })).status).toBe(403);
  expect(await connect({ Origin: own.origin })).toBe("open");
  expect(await connect({ Host: `other.test:${own.port}` })).toContain("403");
  expect(await connect({ Origin: "http://other.test" })).toContain("403");
});

test("gives out nothing beyond the site, and survives a malformed address", async () => {
  const target = join(root, "private.txt").replaceAll("\\", "/");
  const climbs = ["/..", "/%2e%2e", "/..%2f..", "/%252e%252e"].map((step) => `/_file${step.repeat(8)}${target}`);
  for (const path of [...climbs, "/private.txt", "/_file/private.txt", "/%", "//"]) {
    const { status, text } = await ask(path);
    expect([403, 404], path).toContain(status);
    expect(text).not.toContain("not for the browser");
  }
  expect((await ask("/")).status).toBe(200);
});

// Before any save, since the watcher then gives the data new addresses at a moment of its own.
test("a browser may keep the bundles and the data for good, but not a page", async () => {
  const page = await fetch(`${server.url}tune`);
  expect([page.url, page.headers.get("cache-control")]).toEqual([`${server.url}tune.html`, "no-cache"]);
  const urls = [...(await page.text()).matchAll(/"\.\/(_(?:lib|file)\/[^"]+)"/g)].map(([, url]) => url);
  expect(urls.length).toBeGreaterThan(5);
  for (const url of urls)
    expect((await fetch(server.url + url)).headers.get("cache-control"), url).toContain("immutable");
  expect((await fetch(`${server.url}_file/data/bake.bin`)).headers.get("cache-control")).toBe("no-cache");
});

describe("the save route", () => {
  const choose = (value, was) => ({ edits: [{ path: ["ignore"], value, was }] });

  test.each([
    ["another origin", 403, choose(["a"]), { Origin: "http://other.test" }],
    ["a form post", 415, choose(["a"]), { "Content-Type": "text/plain" }],
    ["broken JSON", 400, "{"],
    ["an empty path", 400, { edits: [{ path: [], value: 1 }] }],
    ["a value of the wrong type", 422, choose(5)],
    ["too much", 413, choose(["a".repeat(17 << 20)])],
  ])("refuses %s with %i", async (_, status, body, headers = {}) => {
    const answer = await save(body, headers);
    expect(answer.status).toBe(status);
    expect(JSON.parse(answer.text).error).toMatch(/\w/);
    expect(existsSync(projectFile)).toBe(false);
  });

  test("writes the file, and refuses a conflict", async () => {
    const saved = await save(choose(["old"]));
    expect(JSON.parse(saved.text)).toEqual({ text: readFileSync(projectFile, "utf8") });
    expect((await save(choose(["new"], ["other"]))).status).toBe(409);
    expect(JSON.parse(readFileSync(projectFile, "utf8"))).toEqual({ version: 2, ignore: ["old"] });
  });

  test("has the site serve what it saved by the time that it answers", async () => {
    const { text } = JSON.parse((await save(choose(["next"], ["old"]))).text);
    expect(text).toContain("next");
    expect(JSON.parse((await ask("/_file/data/project.json")).text).text).toBe(text);
  });
});

test("it leaves nothing in the temporary folder", async () => {
  const temp = tempFolder();
  const { stop } = await startOpen([], { env: { TMPDIR: temp, TEMP: temp } });
  await stop("SIGKILL");
  expect(readdirSync(temp)).toEqual([]);
});

test("notes are written only for our own pages, and only into notes/", async () => {
  const post = (name, headers) =>
    ask("/_gaitbench/notes", {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify({ action: "save", name, text: "# A", was: null }),
    });
  const ours = { Origin: own.origin };
  const refused = [{}, { Origin: "http://other.example" }, { ...ours, Host: "other.example" }];
  for (const headers of refused) expect((await post("a.md", headers)).status).toBe(403);
  expect((await post("a.md", { ...ours, "Content-Type": "text/plain" })).status).toBe(415);
  expect((await post("../a.md", ours)).status).toBe(422);
  expect([join(root, "notes"), join(root, "a.md")].filter(existsSync)).toEqual([]);
  expect(JSON.parse((await post("a.md", ours)).text).notes).toEqual([
    { name: "a.md", title: "A", url: "/notes/a.html", marked: false },
  ]);
  expect((await ask("/notes/a.html")).status).toBe(200);
});
