// Installs the dependencies unless they are in place, so that `npm start` and `npm test` work on a fresh clone.
// It runs before anything is installed, and so imports only Node's own modules.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

if (!isInstalled()) {
  console.error("Installing Gaitbench's dependencies...");
  // One string through the shell, since npm is a batch file on Windows. Its output goes to stderr, with ours.
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund", {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  process.exitCode = status ?? 1;
}

/** Whether each package of the lockfile is there at its version. Optional ones are for other platforms. */
function isInstalled() {
  // npm writes this last, so an interrupted install lacks it.
  if (!existsSync(join(root, "node_modules", ".package-lock.json"))) return false;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional }]) => !path || optional || readJson(join(path, "package.json"))?.version === version,
  );
}

function readJson(path) {
  return existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : undefined;
}
