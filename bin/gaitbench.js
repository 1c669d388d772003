#!/usr/bin/env node
// Plain JavaScript with no static imports, so that an old Node gets as far as the message below.

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 6)) {
  console.error(`Gaitbench needs Node 20.6 or later, and this is ${process.versions.node}. See https://nodejs.org/`);
  process.exit(1);
}

async function start(args) {
  const { replay } = await import("../cli/cache/replay.js");
  if (replay(args)) return;
  const { register } = await import("tsx/esm/api").catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    console.error("Gaitbench's dependencies are not installed. Run `npm install` in its folder first.");
    process.exit(1);
  });
  // A tsconfig.json in the working directory is the user's game's, and must not change how we compile.
  register({ tsconfig: false });
  const { main } = await import("./main.ts");
  await main(args);
}

start(process.argv.slice(2));
