import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { findChromium } from "../../tools/scripts/find-chromium.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Launch one in `beforeAll`, and close it in `afterAll`. */
export function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("No Chromium was found. Run `npm test`, or set GAITBENCH_CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/**
 * Opens `url` in a fresh profile, for the running test. When that test ends the page is closed, and any console
 * error, uncaught error, failed response or request to another host fails it.
 * `allow` lists patterns of the problems that the test expects. `webgl: false` is for a test that looks at no picture, since
 * drawing without a GPU is most of a page's cost. Other options go to Playwright's `newContext`.
 */
export async function openPage(browser, url, { allow = [], webgl = true, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  context.setDefaultTimeout(60_000);
  if (!webgl) await context.addInitScript(withoutWebgl);
  const problems = [];
  const { host } = new URL(url);
  const isOutside = (target) => /^(http|ws)s?:$/.test(target.protocol) && target.host !== host;
  await context.route(isOutside, (route) => {
    problems.push(`outside request: ${route.request().url()}`);
    return route.abort();
  });
  context.on("console", (message) => message.type() === "error" && problems.push(`console: ${message.text()}`));
  context.on("weberror", (error) => problems.push(`uncaught: ${error.error().stack}`));
  context.on(
    "response",
    (response) => response.status() >= 400 && problems.push(`${response.status()}: ${response.url()}`),
  );
  onTestFinished(async () => {
    const unexpected = problems.filter((problem) => !allow.some((pattern) => pattern.test(problem)));
    await context.close();
    expect(unexpected, "problems in the browser").toEqual([]);
  });
  const page = await context.newPage();
  page.on(
    "websocket",
    (socket) => isOutside(new URL(socket.url())) && problems.push(`outside socket: ${socket.url()}`),
  );
  await page.goto(url);
  return page;
}

function withoutWebgl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
  };
}

/** Serves a folder under a sub-path, as a plain static host would: `{ url, close }`. */
export async function serveFolder(folder, base = "/some/sub-path/") {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = path.startsWith(base) && (await readFile(join(folder, path.slice(base.length))).catch(() => null));
    if (body) response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
