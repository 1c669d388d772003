// Preloaded into a command, this kills it outright at its nth change to the disk under a folder, or else counts those.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";

const { folder, nth } = JSON.parse(process.env.GAITBENCH_KILL);
const opened = new Set();
let count = 0;

const isWatched = (target) => opened.has(target) || (typeof target === "string" && resolve(target).startsWith(folder));

for (const name of ["open", "writeFile", "rename", "rm", "rmdir", "unlink", "mkdir", "copyFile", "cp"])
  for (const [owner, key] of [
    [fs, `${name}Sync`],
    [fs.promises, name],
  ]) {
    const original = owner[key];
    owner[key] = (...args) => {
      const changes = isWatched(args[0]) && (name !== "open" || /[wa]/.test(args[1]));
      if (changes && ++count === nth) process.kill(process.pid, "SIGKILL");
      const result = original(...args);
      if (name === "open") opened[changes ? "add" : "delete"](result);
      return result;
    };
  }
syncBuiltinESMExports();

process.on("exit", () => count > 0 && console.error(`changes: ${count}`));
