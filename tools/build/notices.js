import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "./fresh.js";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";

/** The licences and notices of the packages among a bundle's `inputs`, which a copy of their code has to carry. */
export function noticesOf(inputs) {
  const folders = new Set();
  // A package may hold others' code in a sub-folder, with its own licence.
  for (const input of inputs.filter((path) => path.includes("node_modules/") && existsSync(join(ROOT, path))))
    for (let folder = posix.dirname(input); !folder.endsWith("node_modules"); folder = posix.dirname(folder))
      folders.add(folder);
  return `Gaitbench's bundles hold code from these packages.\n\n${[...folders].sort().flatMap(textsIn).join("\n\n")}\n`;
}

function textsIn(folder) {
  const read = (name) => readFileSync(join(ROOT, folder, name), "utf8").trim();
  const names = readdirSync(join(ROOT, folder)).filter((name) => /^(licen[cs]e|notice|copying)(?!.*js$)/i.test(name));
  if (!/node_modules\/(@[^/]+\/)?[^@/]+$/.test(folder)) return names.map(read);
  const { name, version, license, homepage = "" } = JSON.parse(read("package.json"));
  return [`${"=".repeat(80)}\n${name} ${version} (${license}) ${homepage}`.trim(), ...names.map(read)];
}
