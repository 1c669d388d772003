import { readdirSync } from "node:fs";
import spawn from "cross-spawn";
import { CHECKOUT } from "./cli.js";

export function npm(args, cwd) {
  const { status, stdout, stderr } = spawn.sync("npm", args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`npm ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

/** Packs the checkout and installs it in `home`, as a user would. */
export function installTarball(home, ...flags) {
  npm(["pack", "--pack-destination", home], CHECKOUT);
  const tarball = readdirSync(home).find((name) => name.endsWith(".tgz"));
  // The one step of the tests that may use the registry, for what npm's cache lacks.
  npm(["install", `./${tarball}`, "--prefer-offline", "--no-audit", "--no-fund", ...flags], home);
}
