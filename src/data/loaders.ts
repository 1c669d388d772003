import type { DataLoaders } from "../../cli/site/data-files.ts";

/** Each is loaded only once its file is asked for. */
export const LOADERS: DataLoaders = {
  "/data/bake.bin": () => import("./bake.bin.ts"),
  "/data/findings.html": () => import("./findings.html.ts"),
  "/data/findings.md": () => import("./findings.md.ts"),
  "/data/inputs.json": () => import("./inputs.json.ts"),
  "/data/project.json": () => import("./project.json.ts"),
  "/data/tables.zip": () => import("./tables.zip.ts"),
};
