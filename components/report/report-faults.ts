import { computed, type ReadonlySignal } from "@preact/signals-core";
import { perObject } from "../../core/memo.ts";
import { assetOf, type Fault } from "../../exporters/before-after/faults.ts";
import { faultsBeside } from "../../exporters/report/chapters.ts";
import { faultPicture, type Picture } from "../../exporters/report/shots.ts";
import { illustrated } from "../../exporters/report/work-markup.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import { type Eventual, eventual } from "../reactive.ts";
import { shownFindings } from "../state/findings.ts";
import { oncePainted } from "../state/painted.ts";
import { type Compared, type ReportStudy, reportWorker } from "./report-study.ts";

export interface Faults {
  compared: Compared;
  faults: Fault[];
  pictures: Map<Finding, Picture>;
}

/** The faults of the character that is compared, and then their pictures. Both wait for the comparison to be painted. */
export const reportFaults = perObject(findFaults);

function findFaults({ store, compared }: ReportStudy): {
  found: Eventual<Faults>;
  images: ReadonlySignal<Map<Picture, string>>;
} {
  const painted = oncePainted(store, () => compared.value);
  const found = eventual(
    () => {
      const shown = painted.value;
      const findings = shown?.model ? shownFindings(store).value : [];
      return shown && findings && { shown, findings };
    },
    async ({ shown, findings }): Promise<Faults> => {
      const pictures = new Map<Finding, Picture>();
      if (!shown.model) return { compared: shown, faults: [], pictures };
      const { subject, played } = shown.model;
      const own = findings.filter(({ character }) => character === subject.character.name);
      const faults = faultsBeside(own, played, shown.inGame === true);
      await store.loader.blobStore.load(illustrated(faults).map((finding) => assetOf(finding)?.blob));
      for (const finding of illustrated(faults.filter(({ reader }) => reader === "animator"))) {
        const asset = assetOf(finding);
        if (asset) pictures.set(finding, faultPicture(finding, asset, subject.character.rig));
      }
      return { compared: shown, faults, pictures };
    },
    store.status.fail,
  );
  const images = eventual(
    () => found.value,
    async ({ compared, pictures }) => {
      const [body, shots] = [compared.model?.subject.character.body, [...pictures.values()]];
      if (!body || shots.length === 0) return new Map<Picture, string>();
      const { surfacesOf } = await import("../../exporters/pictures/surfaces.ts");
      const surfaces = await surfacesOf(body, store.appearanceOf(body));
      const urls = await reportWorker.ask("paint", { surfaces, parents: body.rig.skeleton.parents, shots });
      return new Map(shots.map((shot, i) => [shot, urls[i]]));
    },
    store.status.fail,
  );
  return { found, images: computed(() => images.value ?? new Map()) };
}
