import { untracked } from "@preact/signals-core";
import { evidenceChart } from "../../exporters/report/evidence-chart.ts";
import type { Input } from "../../project/site.ts";
import { slideChart } from "../charts/slide-chart.ts";
import { embed, sized } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { follow } from "../reactive.ts";
import { dataFiles } from "../state/data-files.ts";
import { shownFindings } from "../state/findings.ts";
import { loadClip, measured } from "../state/measuring.ts";
import { ofCourse } from "../tune/figures.ts";
import { keyOf } from "./finding-item.ts";
import { findingList } from "./finding-list.ts";
import { clipSlides, courseSlides, keyNumbers } from "./overview-panels.ts";
import { inputTable, tunedTable } from "./provenance.ts";
import { roleTable } from "./role-table.ts";

const ofCharacter = (kind: Figure["kind"], title: string, make: Figure["make"]): Figure => ({
  kind,
  title,
  of: "character",
  make,
});

const evidence: Figure<{ finding: unknown[] }> = {
  kind: "chart",
  title: "Evidence",
  of: "character",
  make: (store, { finding: key }) =>
    embed(async (width) => {
      const findings = shownFindings(store).value;
      if (!findings) return;
      const finding = findings.find((each) => keyOf(each) === JSON.stringify(key));
      if (!finding) return "On the present values, this finding no longer applies.";
      const { stage } = finding;
      if (stage && "asset" in stage && !(await loadClip(store, stage.asset))) return;
      return evidenceChart(finding.evidence(), width);
    }),
};

export const OVERVIEW_FIGURES = {
  slide: ofCourse("chart", "Which moves slide most", (outcome, _, width) =>
    slideChart(courseSlides(outcome), outcome.moveset.rig.legLength / 2, width),
  ),
  "clip-slide": ofCharacter("chart", "Which clips slide by themselves", (store) =>
    embed((width) => {
      const shown = measured(store).value;
      void store.loader.measurings.value;
      if (!shown) return;
      const { character, settings } = shown;
      return slideChart(clipSlides(store, character, settings), character.rig.legLength / 2, width);
    }),
  ),
  evidence,
  "key-numbers": ofCourse("table", "Jump and cadence", keyNumbers),
  findings: ofCharacter("table", "Findings", (store) => {
    const { element, update } = findingList(store, () => {});
    follow(element, () => {
      const findings = shownFindings(store).value;
      if (findings) untracked(() => update(findings));
    });
    return sized(26, element);
  }),
  roles: ofCharacter("table", "Roles", (store) => embed(() => store.character && roleTable(store, store.character))),
  tuned: ofCharacter("table", "What your tuning changes", tunedTable),
  inputs: {
    kind: "table",
    title: "Files that were read",
    of: "project",
    make: (store) => embed(() => dataFiles.value?.inputs.json().then((inputs) => inputTable(store, inputs as Input[]))),
  } as Figure,
};
