import { computed, untracked } from "@preact/signals-core";
import { brief, shortName, spoken } from "../../core/format.ts";
import { range, wrap } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import type { Character } from "../../project/library/character.ts";
import { GHOST, slideColour, worstSlide } from "../colours.ts";
import { choice, menu } from "../controls/choice.ts";
import { transport } from "../controls/transport.ts";
import { html, setText } from "../dom.ts";
import { type Eventual, follow } from "../reactive.ts";
import { type Mode, TuneStage } from "../stage/tune-stage.ts";
import { addCourse } from "../state/courses.ts";
import { loadClip } from "../state/measuring.ts";
import { chosenOutcome, type Outcome } from "../state/outcome.ts";
import { oncePainted } from "../state/painted.ts";
import type { Playhead } from "../state/playhead.ts";
import { rivalOf } from "../state/presets.ts";
import type { Store } from "../state/store.ts";
import { coursePicker } from "./course-picker.ts";
import { slideTable } from "./slide-table.ts";

const MODES = Object.entries({ course: "Course", drive: "Drive" });
const CAMERAS = Object.entries({ follow: "Follow", free: "Free camera" });

export interface TuneView {
  element: HTMLElement;
  /** The table of slide by segment, which shares the stage's playhead. */
  table: HTMLElement;
  /** The run that is on the stage, for the charts beside it. It is a frame behind the table. */
  staged: Eventual<Outcome | null>;
}

/** The stage with its buttons, readout and transport, and the slide table. With `compares`, the rival runs as a ghost. */
export function tuneView(store: Store, playhead: Playhead, compares = false): TuneView {
  const view = new TuneStage(store, playhead);
  const outcomes = chosenOutcome(store);
  const staged = oncePainted(store, () => outcomes.value);
  const rivals = computed(() => (compares ? rivalOf(store) : null));
  const setMode = (mode: string): void => {
    element.dataset.mode = mode;
    modes.select(mode);
    if (mode !== view.mode) view.setMode(mode as Mode);
  };
  const visit = (time: number): void => {
    setMode("course");
    playhead.play(false);
    playhead.seek(time);
  };
  const toggleRecording = (): void => {
    const course = view.recorder?.course("recorded");
    if (!course) {
      view.record();
      return;
    }
    addCourse(store, course);
    setMode("course");
    playhead.play(true);
  };

  const modes = choice("Who moves the character", MODES, "course", setMode);
  const cameras = choice("Camera", CAMERAS, "follow", (value) => (view.stage.camera.follows = value === "follow"));
  const record = html`<button onclick=${toggleRecording}>`;
  const [emotes, legend, controls] = [html`<span>`, html`<span class="gb-legend">`, html`<div>`];
  const ghostKey = html`<span class="gb-legend gb-ghost-key gb-ellipsis" hidden>`;
  const readout = html`<output class="gb-readout" aria-live="off">`;
  view.stage.element.append(
    html`<div class="gb-overlay gb-top"><span>${modes}${coursePicker(store)}<span class="gb-driving">${record}${emotes}</span></span>${cameras}</div>`,
    html`<div class="gb-overlay gb-bottom">${readout}${ghostKey}${legend}</div>`,
  );
  const element = html`<div class="gb-player" data-mode="course">${view.stage.element}${controls}
    <p class="gb-driving gb-hint">Click the island, then <kbd>W</kbd><kbd>A</kbd><kbd>S</kbd><kbd>D</kbd> or arrows, and <kbd>Space</kbd> to jump. Hold <kbd>Shift</kbd> to run, <kbd>C</kbd> to crouch, <kbd>F</kbd> to aim and strafe. Drag to look round. A gamepad works too.</p></div>`;
  const table = slideTable(store, visit);

  view.stage.giveWayTo(outcomes);
  view.listen(() => {
    setText(record, view.recorder ? "■ Stop and replay" : "● Record");
    if (!view.performance) return;
    const { motor, jumper } = view.performance.controller;
    const facts = [
      `${brief(motor.speed)} m/s`,
      `facing ${Math.round(wrap(motor.yaw * DEGREES + 0.5, 360) - 0.5)}°`,
      jumper.airborne && "in the air",
      view.pass?.readout(),
    ];
    setText(readout, facts.filter(Boolean).join(" · "));
    table.markAt(view.mode === "course" ? playhead.time : null);
  });

  follow(element, () => (table.element.ariaBusy = String(outcomes.pending)));
  follow(element, () => {
    const outcome = outcomes.value;
    if (outcome) untracked(() => table.update(outcome));
  });

  let shown: Outcome | undefined;
  follow(element, () => {
    const [outcome, rival] = [staged.value, rivals.value];
    if (!outcome) return;
    if (outcome.character !== shown?.character) introduce(outcome.character);
    if (outcome.course !== shown?.course) controls.replaceChildren(transport(playhead, outcome.course.segments));
    ghostKey.hidden = !rival;
    ghostKey.replaceChildren(html`<i style=${{ background: GHOST }}></i>`, `ghost: ${rival?.name}`);
    untracked(() => {
      // The ghost shares the character's moveset, so the two are judged by the same measuring thresholds.
      view.update(outcome, rival && { moveset: outcome.moveset, settings: rival.settings });
      // The Overview links to a step by its time.
      const linked = Number.parseFloat(location.hash.slice(1));
      if (!shown && linked >= 0) visit(linked);
    });
    shown = outcome;
  });

  function introduce({ rig, assets }: Character): void {
    const clips = assets.map(({ id, name }) => [id, shortName(name)] as const);
    const list = menu("Play a clip", [["", "Play a clip…"], ...clips], "", async (id) => {
      list.value = "";
      const asset = assets.find((each) => each.id === id);
      if (asset && (await loadClip(store, asset))) view.play(asset.retargeted());
    });
    emotes.replaceChildren(list);
    const stops = range(9).map((i) => slideColour((i / 8) * worstSlide(rig), rig));
    legend.replaceChildren(
      "footprint slide 0",
      html`<i style=${{ background: `linear-gradient(90deg, ${stops})` }}></i>`,
      `${brief(worstSlide(rig))} m/s`,
    );
  }
  return { element, table: table.element, staged };
}

/** Says which slots play something other than a clip of their own. */
export function fallbackHint({ moveset, tuning, passMessage }: Outcome): HTMLElement {
  const [walk] = moveset.gaits;
  const cannotStrafe = tuning["move.facing"] === "aim" && (tuning["blend.warp"] ? walk.ring : walk.own).length === 1;
  return html`<p class="gb-hint">${Object.entries(moveset.fallbacks).map(([role, fallback]) => `Its ${spoken(role)} is ${fallback}. `)}${cannotStrafe ? "It has no sideways or backward clips, so it turns to travel. " : ""}${passMessage ?? ""}</p>`;
}
