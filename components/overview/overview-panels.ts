import { DOUBTS } from "../../analysis/measure/doubt.ts";
import { brief, percent, shortName, spoken } from "../../core/format.ts";
import { buildOf } from "../../exporters/report/summary.ts";
import { animatorSettings } from "../../locomotion/controller/puppet.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { verdictOn } from "../../locomotion/course/slide-answer.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { NEGLIGIBLE } from "../../locomotion/probe/worst-step.ts";
import { doubtfulRange, gamePlayback, rateText } from "../../locomotion/speed-matching/playback.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { hasModel } from "../../project/site.ts";
import type { SlideBar } from "../charts/slide-chart.ts";
import { type Choice, choice } from "../controls/choice.ts";
import { heightField } from "../controls/height-field.ts";
import { numberField } from "../controls/slider.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import { isLegless } from "../state/legless.ts";
import { measurable } from "../state/measuring.ts";
import { type Outcome, unlocked } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";

export function characterTitle(store: Store, character: Character): HTMLElement {
  const { name, body } = character;
  const tags = [
    body.generated && (store.site?.demo ? "generated demo" : "generated"),
    !hasModel(body) && `${body.mesh ? "mesh left out" : "no mesh"}: drawn as a mannequin`,
    body.guesses.unit.doubt && !body.resized && "size guessed: type its true height",
  ];
  return html`<div class="gb-wrap gb-title"><h1>${name}</h1><span class="gb-hint">${heightField(store, character)} · ${buildOf(character)}</span>${tags.map((tag) => tag && html`<span class="gb-tag">${tag}</span>`).filter(Boolean)}</div>`;
}

/** The answer that most people come for, for each gait: the speed to move it at, or the rate to play it at. */
export function playbackAnswers(store: Store, character: Character): HTMLElement {
  const roles = character.roles();
  const moveset = character.moveset(animatorSettings(store.settings) ?? {});
  if (!moveset) return html`<div class="card">${cannotDrive(character)}</div>`;
  const legless = isLegless(character);

  const cards = (["walk", "run"] as const).flatMap((role, i) => {
    const asset = roles[role];
    if (!asset) return [];
    const fallback = moveset.fallbacks[role];
    if (role === moveset.lacks) return [html`<p class="card gb-lead">Its ${role} is ${fallback}.</p>`];
    const key = `move.${role}Speed` as const;
    const { speed, stride, period } = moveset[role];
    const { speedError: error, gait } = moveset[role].measure;
    const range = doubtfulRange(moveset[role]);
    const name = shortName(asset.name);
    const origin = legless ? "That follows from its size, swing and cadence" : `That is the root motion of ${name}`;
    const source = range?.doubt
      ? `No one speed fits ${name}, since ${DOUBTS[range.doubt]}. Try ${brief(speed)} m/s first`
      : error === null
        ? origin
        : `The planted feet of ${name} move that fast, ± ${brief(error)} m/s`;
    const remarks = [
      fallback && `This is ${fallback}.`,
      Math.abs(asset.scale - 1) > 0.005 &&
        `That is on ${character.name}. As authored, on a skeleton ${brief(1 / asset.scale)} times the size, it is ${brief(speed / asset.scale)} m/s.`,
      error !== null && !range && (gait?.duty ?? 1) < 0.11 && "Its feet hardly touch the floor, so take this as rough.",
    ];
    const [rate, verdict] = [html`<strong data-rate=${role}>`, html`<p class="gb-hint gb-lines">`];
    const card = html`<div class="card gb-answer">
      <p class=${range ? "gb-big gb-ranged" : "gb-big"}>Move the ${role} at <strong>${range ? `${brief(range.low)}–${brief(range.high)}` : brief(speed)} m/s</strong></p>
      <p class="gb-hint gb-lines gb-origin">${source}. A ${legless ? "cycle" : "stride"} of ${brief(stride)} m takes ${brief(period)} s. ${remarks.filter(Boolean).join(" ")}</p>
      <p>Or, if your game ${role}s at ${numberField(store, key)} m/s,<br>play it at rate ${rate}</p>${verdict}
    </div>`;
    follow(card, () => {
      const playback = gamePlayback(moveset, store.settings)[i];
      const apart = Math.abs(playback.gameSpeed - playback.clipSpeed);
      rate.textContent = rateText(playback);
      if (range) {
        const fits = range.low <= playback.gameSpeed && playback.gameSpeed <= range.high;
        verdict.textContent = fits
          ? "That speed is within its range, so rate 1 may do."
          : "Choose within those rates by eye.";
        return;
      }
      verdict.textContent =
        apart < 0.01 * speed
          ? "That needs no change. Type your game's speed to get its play rate."
          : `${legless ? "" : `Left at rate 1, its feet slide by ${brief(apart)} m/s more.`}${strainAt(playback.rate)}`;
    });
    return [card];
  });
  return html`<div class="gb-answers">${cards}</div>`;
}

function strainAt(rate: number): string {
  if (rate > 1.5) return " That much faster will look hurried.";
  return rate < 0.65 ? " That much slower will look weightless." : "";
}

export function cannotDrive({ name, assets }: Character): HTMLElement {
  return html`<p class="gb-lead"><strong>${name}</strong> has ${assets.length === 0 ? "no clips yet" : "no clip that walks or runs forward"}, so there is nothing to drive. Add a walk or a run to the folder, or drop one here.${assets.length === 0 ? " It can also borrow another character's clips, on Clips." : " If it has one, pick it as the walk or the run under Roles on the Overview."}</p>`;
}

export function keyNumbers({ moveset, standard }: Outcome): HTMLElement {
  const { walk, run, rig } = moveset;
  const jump = standard.segments.find(({ segment }) => segment === "jump");
  const cadences = [...new Set([walk, run])].map(({ period }) => Math.round((60 * rig.legs.length) / period));
  const numbers = [
    ["Jump rise", brief(jump?.rise_m), "m", "How far the hips rise from take-off."],
    ["Air time", brief(jump?.air_s), "s", "How long no foot is near the floor."],
    ["Wind-up", brief(jump?.delay_s), "s", "From the press to lift-off."],
    ["Cadence", cadences.join(" / "), "steps/min", "Walking and running, at the clips' own rates."],
  ];
  return html`<dl class="card gb-pane gb-numbers">${numbers.map(([label, value, unit, help]) => html`<div title=${help}><dt>${label}</dt><dd>${value} <small>${unit}</small></dd></div>`)}<p class="gb-hint">On the test course, with your values. ${moveset.fallbacks.jump ? `It has no whole jump clip, so its jump is ${moveset.fallbacks.jump}.` : ""}</p></dl>`;
}

/** Buttons that put each role's clip on the stage. */
export function roleButtons(character: Character, shown: ClipAsset, choose: (clip: string) => void): Choice {
  const roles = Object.entries(character.roles()).map(([role, asset]) => [asset.id, spoken(role)] as const);
  if (!roles.some(([id]) => id === shown.id)) roles.push([shown.id, shortName(shown.name)]);
  return choice("Clip on the stage", roles, shown.id, choose);
}

/** The gaits that slide most by themselves, among the clips that are measured under these settings. */
export function clipSlides(store: Store, character: Character, settings: Settings): SlideBar[] {
  const bars = character.assets.flatMap((asset) => {
    if (!measurable(store, asset, settings)) return [];
    const { slide, gait, travel } = character.measure(asset, settings);
    return gait && travel && slide !== null
      ? [{ name: shortName(asset.name), value: slide, detail: `${percent(slide / travel.speed)} of speed` }]
      : [];
  });
  return bars.sort((a, b) => b.value - a.value).slice(0, 8);
}

export function courseSlides(outcome: Outcome): SlideBar[] {
  return unlocked(outcome).flatMap((row) =>
    row.slide_mps === null
      ? []
      : [
          {
            name: moveName(row.segment),
            value: row.slide_mps,
            detail: row.slide_mps < NEGLIGIBLE ? "none" : verdictOn(row, outcome.moveset.rig.legLength),
          },
        ],
  );
}

export function worstSegment(outcome: Outcome): HTMLElement {
  const worst = unlocked(outcome).reduce((a, b) => ((b.slide_mps ?? 0) > (a.slide_mps ?? 0) ? b : a));
  if (courseSlides(outcome).length === 0) return html`<p class="gb-hint">${worst.cause}</p>`;
  const failed = unlocked(outcome).flatMap(({ segment, slide_mps }) => (slide_mps === null ? moveName(segment) : []));
  return html`<p class="gb-hint">${failed.length > 0 ? `No foot was planted in ${failed.join(", ")}, so those could not be measured. ` : ""}The worst is the <strong>${moveName(worst.segment)}</strong>. ${worst.cause} <a href=${`./tune.html#${worst.worst_s?.toFixed(4) ?? ""}`}>See that step</a></p>`;
}
