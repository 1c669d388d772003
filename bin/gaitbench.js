#!/usr/bin/env node
// Plain JavaScript with no static imports, so that an old Node gets as far as the message below.

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 6)) {
  console.error(`Gaitbench needs Node 20.6 or later, and this is ${process.versions.node}. See https://nodejs.org/`);
  process.exit(1);
}

async function start(args) {
  const { existsSync } = await import("node:fs");
  // Only a checkout has this. An installed package comes built, and may be read-only.
  const fresh = new URL("../tools/build/fresh.js", import.meta.url);
  const builder = existsSync(fresh) ? await import(fresh) : null;
  await builder?.buildIfStale().catch(cannotBuild);
  const { main } = await import("../dist/node/main.js");
  await main(args, () => builder?.buildSiteIfStale().catch(cannotBuild));
}

function cannotBuild(error) {
  if (error.code !== "ERR_MODULE_NOT_FOUND") console.error(`Gaitbench could not be built: ${error.message}`);
  else console.error("Gaitbench's dependencies are not installed. Run `npm install` in its folder first.");
  process.exit(1);
}

start(process.argv.slice(2));
