// Makes docs/game.webp, the README's picture: the demo game on the Game page, as it is and as it would be.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { CHECKOUT, runCli, startOpen } from "../../tests/support/cli.js";
import { seek, stageReady } from "../../tests/support/pages.js";
import { tempFolder } from "../../tests/support/temp.js";
import { findChromium } from "./find-chromium.js";

/** Seconds into the page's tour, and the drag in pixels that turns the camera to the side and up. */
const MOMENT = 3;
const DRAG = [-12, 10];
const STYLE = `
  .gb-twins { position: fixed; inset: 0 auto auto 0; z-index: 100; width: 880px; height: 300px; background: white }
  .gb-twins .gb-readout { font-size: 16px }`;

const game = tempFolder();
await runCli(["sample", game, "--game"]);
const [server, browser] = await Promise.all([startOpen([game]), chromium.launch({ executablePath: findChromium() })]);
try {
  const page = await browser.newPage({ deviceScaleFactor: 2, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await stageReady(page);
  await page.addStyleTag({ content: STYLE });
  await page.mouse.move(200, 150);
  await page.mouse.down();
  await page.mouse.move(200 + DRAG[0], 150 + DRAG[1]);
  await page.mouse.up();
  await seek(page, MOMENT);
  // Without a GPU, the stage stays coarse for a moment after a change.
  await page.waitForTimeout(8000);
  const clip = { ...(await page.locator(".gb-twins").boundingBox()), scale: 2 };
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 80, clip });
  writeFileSync(join(CHECKOUT, "docs", "game.webp"), data, "base64");
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(game, { recursive: true });
}
