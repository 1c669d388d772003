// Makes docs/tune.webp, the README's film of the Tune page. It needs ffmpeg on the PATH.
// Each frame is posed and then photographed, so the film is smooth on a machine with no GPU.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { CHECKOUT, startOpen } from "../../tests/support/cli.js";
import { move, seek, stageReady } from "../../tests/support/pages.js";
import { tempFolder } from "../../tests/support/temp.js";
import { findChromium } from "./find-chromium.js";

const FPS = 15;
/** Seconds of the standard course, and the sliders' values as a share of each shot goes by. */
const SHOTS = [
  { from: 3, to: 5.6 },
  { from: 11.5, to: 12.05 },
  { from: 12.05, to: 12.05, seconds: 1, sliders: (fraction) => ({ "Jump boost": 0.3 + 1.3 * fraction }) },
  { from: 12.05, to: 12.9 },
  { from: 13.8, to: 16.9 },
];

const frames = tempFolder();
const [server, browser] = await Promise.all([startOpen(), chromium.launch({ executablePath: findChromium() })]);
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  await page.goto(`${server.url}tune.html`);
  await stageReady(page);
  await page.waitForTimeout(5000);
  let count = 0;
  for (const { from, to, seconds = to - from, sliders } of SHOTS)
    for (let frame = 0; frame < seconds * FPS; frame++) {
      const fraction = frame / (seconds * FPS);
      for (const [label, value] of Object.entries(sliders?.(fraction) ?? {})) await move(page, label, value);
      await seek(page, from + fraction * (to - from));
      // Without a GPU, the stage stays coarse for a moment after a value has changed.
      if (sliders) await page.waitForTimeout(1200);
      await page.screenshot({ path: join(frames, `${count++}.png`) });
    }
  const input = ["-y", "-loglevel", "error", "-framerate", `${FPS}`, "-i", join(frames, "%d.png")];
  execFileSync("ffmpeg", [...input, "-quality", "70", "-loop", "0", join(CHECKOUT, "docs", "tune.webp")]);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(frames, { recursive: true });
}
