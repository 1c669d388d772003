// Stands for Rapier in the pages' bundles. It is attached as a file for the same reason as the workers' scripts are.

import { FileAttachment } from "observablehq:stdlib";

export default (await import(FileAttachment("./rapier.js").href)).default;
