// The entry of `gaitbench/runtime`, whose types are those of runtimes/three/index.ts.

import "./features/install/tuning.ts";

export * from "./runtimes/three/index.ts";
