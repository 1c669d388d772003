import { computed, signal, untracked } from "@preact/signals-core";
import { shortName } from "../../core/format.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { transport } from "../controls/transport.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import { clipStage } from "../stage/clip-stage.ts";
import { TuneStage } from "../stage/tune-stage.ts";
import { loadClip } from "../state/measuring.ts";
import { standardRun } from "../state/outcome.ts";
import { painted } from "../state/painted.ts";
import { Playhead } from "../state/playhead.ts";
import type { Store } from "../state/store.ts";
import { roleButtons } from "./overview-panels.ts";

export interface FindingPlayer {
  element: HTMLElement;
  /** Puts a finding's moment on the stage, and pauses there. */
  visit(finding: Finding): Promise<void>;
}

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The Overview's stage. It plays the chosen clip, or the course for a finding that is about that. */
export function findingPlayer(store: Store): FindingPlayer {
  const [playhead, coursePlayhead] = [new Playhead(), new Playhead()];
  const clips = clipStage(store, playhead, 38);
  let course: TuneStage | undefined;
  const visited = signal<Finding | null>(null);
  const caption = html`<output class="gb-readout gb-ellipsis" hidden>`;
  const buttons = html`<div class="gb-overlay gb-bottom">`;
  // On a narrow screen the stage is above the list, and showing a finding scrolls away from it.
  let left = 0;
  const back = html`<button class="gb-back" hidden onclick=${() => scrollTo({ top: left })}>Back to the list ↓</button>`;
  const hero = html`<div class="gb-hero">${clips.element}<div class="gb-overlay gb-top">${caption}${back}</div>${buttons}</div>`;
  const controls = html`<div>`;
  const element = html`<div class="gb-player">${hero}${controls}</div>`;
  /** The course on the values that the visited finding is about; null for one about a clip. */
  const staged = computed(() => {
    const stage = visited.value?.stage;
    if (!stage || !("settings" in stage)) return null;
    const outcome = standardRun(store).value?.outcome;
    if (!outcome) return null;
    const settings = { ...outcome.settings, ...stage.settings };
    return { ...outcome, settings, tuning: resolveTuning(characterMetricsOf(outcome.moveset), settings) };
  });
  const onCourse = computed(() => staged.value?.course);

  function show(): void {
    const { character, asset } = store;
    const [finding, outcome] = [visited.value, staged.value];
    if (!character) return;
    if (outcome) {
      // Most visitors never need it, and it is a second WebGL context.
      course ??= new TuneStage(store, coursePlayhead);
      if (!course.stage.element.isConnected) clips.element.after(course.stage.element);
      course.update(outcome, null);
    } else clips.show(character, asset ?? null);
    clips.element.hidden = outcome !== null;
    if (course) course.stage.element.hidden = outcome === null;
    if (!outcome) coursePlayhead.play(false);
    caption.hidden = back.hidden = !finding;
    caption.textContent =
      finding && `${finding.clip && !outcome ? shortName(finding.clip) : "Test course"}: ${finding.title}`;
    const roles = asset && roleButtons(character, asset, choose);
    if (outcome) roles?.select(undefined);
    buttons.replaceChildren(roles ?? "");
  }

  function choose(clip: string): void {
    store.choose({ clip });
    visited.value = null;
    playhead.play(!calm.matches);
  }

  async function visit(finding: Finding): Promise<void> {
    const { stage, time_s } = finding;
    if (!stage) return;
    left = scrollY;
    if ("asset" in stage) {
      if (!(await loadClip(store, stage.asset))) return;
      store.choose({ clip: stage.asset.id });
    }
    visited.value = finding;
    const head = "asset" in stage ? playhead : coursePlayhead;
    head.laps = 0;
    head.play(time_s === null && !calm.matches);
    // A moment of a loop may be given in its next lap.
    head.seek(time_s !== null && time_s > head.duration + head.frame ? time_s % head.duration : (time_s ?? 0));
    element.scrollIntoView({ block: "nearest", behavior: calm.matches ? "auto" : "smooth" });
  }

  painted(store).then(() => {
    follow(element, () => {
      void [store.character, store.asset];
      visited.value = null;
    });
    follow(element, () => {
      void [store.character, store.asset, visited.value, staged.value];
      untracked(show);
    });
    follow(element, () =>
      controls.replaceChildren(
        onCourse.value ? transport(coursePlayhead, onCourse.value.segments) : transport(playhead),
      ),
    );
  });
  return { element, visit };
}
