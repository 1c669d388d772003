import { cpSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { CHECKOUT } from "./cli.js";
import { tempFolder } from "./temp.js";

function run(command, args, cwd) {
  const { status, stdout, stderr } = spawn.sync(command, args, { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

export const npm = (args, cwd) => run("npm", args, cwd);

/** Packs the checkout and installs it in `home`, as a user would. */
export function installTarball(home, ...flags) {
  npm(["pack", "--pack-destination", home], CHECKOUT);
  const tarball = readdirSync(home).find((name) => name.endsWith(".tgz"));
  install(`./${tarball}`, home, flags);
}

/** A new folder with what a clone would hold, but for the tests. */
export function copyCheckout() {
  const folder = tempFolder();
  const filter = (path) => !["node_modules", "dist", "tests", ".git"].includes(basename(path));
  cpSync(CHECKOUT, folder, { recursive: true, filter });
  return folder;
}

/** Commits the checkout as it stands to a new repository, and installs that in `home` by its URL. npm then builds it. */
export function installFromGit(home) {
  const repository = copyCheckout();
  const author = ["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "All"]]) run("git", args, repository);
  install(`git+${pathToFileURL(repository)}`, home);
}

// The one step of the tests that may use the registry, for what npm's cache lacks.
const install = (spec, home, flags = []) =>
  npm(["install", spec, "--prefer-offline", "--no-audit", "--no-fund", ...flags], home);
