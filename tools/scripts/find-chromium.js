import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// The headless shell comes first, since it opens a page for a tenth of the work.
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

/** The executable of a Chromium: GAITBENCH_CHROMIUM, or one on PATH, in a usual place or installed by Playwright. */
export function findChromium() {
  const { GAITBENCH_CHROMIUM, PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (GAITBENCH_CHROMIUM) {
    if (existsSync(GAITBENCH_CHROMIUM)) return GAITBENCH_CHROMIUM;
    throw new Error(`GAITBENCH_CHROMIUM is ${GAITBENCH_CHROMIUM}, which does not exist.`);
  }
  const windowsFolders = [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].filter(Boolean);
  return [
    ...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    "/usr/bin/chromium",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ...windowsFolders.map((folder) => join(folder, "Google", "Chrome", "Application", "chrome.exe")),
    ...windowsFolders.map((folder) => join(folder, "Microsoft", "Edge", "Application", "msedge.exe")),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}
