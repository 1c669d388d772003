// Installs a Chromium for the browser tests where none is found.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./find-chromium.js";

const run = (command) => spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status === 0;

if (!findChromium()) {
  console.error("Installing Chromium for the browser tests...");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get update -qq");
    const install = "DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends fonts-liberation";
    if (!run(`${install} chromium-headless-shell`)) run(`${install} chromium`);
  }
  if (!findChromium()) run("npx playwright-core install --no-shell chromium");
  if (!findChromium()) {
    console.error(
      "Chromium could not be installed. Install it or Chrome, or set GAITBENCH_CHROMIUM to its executable.",
    );
    process.exitCode = 1;
  }
}
