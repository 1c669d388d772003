import { embed } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { viewOf } from "./recording-panel.ts";

const recording: Figure<{ file: { blob(): Promise<Blob> } }> = {
  kind: "chart",
  title: "Recording",
  of: "project",
  make(_, { file }) {
    if (!file?.blob) throw new Error('This chart needs a recording, as in { file: FileAttachment("run.csv") }.');
    const view = file.blob().then((blob) => viewOf("The file", blob));
    return embed(() => view);
  },
};

export const RECORDING_FIGURES = { recording };
