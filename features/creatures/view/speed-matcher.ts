import { computed } from "@preact/signals-core";
import { html } from "../../../components/dom.ts";
import { follow } from "../../../components/reactive.ts";
import type { Store } from "../../../components/state/store.ts";
import type { ParameterGroup } from "../../../components/tune/parameter-groups.ts";
import { brief, precise } from "../../../core/format.ts";
import { characterMetricsOf } from "../../../locomotion/moveset/moveset.ts";
import { PARAMETERS } from "../../../locomotion/parameters/parameter-list.ts";
import { resolveTuning } from "../../../locomotion/parameters/parameters.ts";
import { matchSpeed, type PaceKey, speedOf } from "../animator/pace.ts";

const ADVICE = "Type a speed, and choose what to change to reach it.";
const HELP = "Sets the swing or the cadence so that the walk's feet keep up with this speed. The other stays as it is.";

export const ANIMATOR_GROUP: ParameterGroup = {
  name: "creature",
  title: "Generated walk",
  leads: true,
  extend(fieldset, store) {
    fieldset.querySelector('[data-key="creature.cadence"]')?.after(speedMatcher(store));
    follow(fieldset, () => (fieldset.hidden = !store.character?.puppet));
  },
};

/** Sets a creature's swing or cadence from a speed, which is the game's walk speed until another is typed. */
function speedMatcher(store: Store): HTMLElement {
  const [min, max] = PARAMETERS["move.walkSpeed"].limits;
  const field =
    html`<input type="number" aria-label="Speed to match" step="any" min=${min} max=${max} required>` as HTMLInputElement;
  const verdict = html`<p class="gb-hint" role="status">${ADVICE}</p>`;
  const element = html`<div class="gb-parameter gb-match" title=${HELP}>
    <span class="gb-label">Match a speed</span><span class="gb-value">${field}<span class="gb-unit">m/s</span></span>
    <button onclick=${() => match("creature.swing")}>Set swing</button>
    <button onclick=${() => match("creature.cadence")}>Set cadence</button>${verdict}
  </div>`;
  let typed = false;
  field.oninput = () => {
    typed = true;
    [verdict.textContent, verdict.dataset.reached] = [ADVICE, ""];
  };

  function match(key: PaceKey): void {
    const { character, settings } = store;
    if (!character?.puppet || !field.reportValidity()) return;
    const pace = resolveTuning(character.rig, settings);
    const { value, reached } = matchSpeed(character.puppet, pace, key, field.valueAsNumber);
    // The game's speed defaults to the walk's, and would follow it away from a speed that was not reached.
    typed = true;
    store.set(key, value);
    const speed = brief(speedOf(character.puppet, { ...pace, [key]: value }));
    const [setting, other] =
      key === "creature.swing"
        ? [`swing of ${precise(value)}°`, "cadence"]
        : [`cadence of ${precise(value)} cycles/s`, "swing"];
    verdict.dataset.reached = String(reached);
    verdict.textContent = reached
      ? `A ${setting} gives ${speed} m/s.`
      : `Out of reach: a ${setting} is the limit, and gives ${speed} m/s. Set the ${other} too.`;
  }

  const name = computed(() => store.character?.name);
  follow(element, () => {
    void name.value;
    typed = false;
  });
  follow(element, () => {
    const { character, settings } = store;
    if (!character?.puppet) return;
    [verdict.textContent, verdict.dataset.reached] = [ADVICE, ""];
    if (typed) return;
    const moveset = character.moveset(settings);
    field.value = precise(
      resolveTuning(moveset ? characterMetricsOf(moveset) : character.rig, settings)["move.walkSpeed"],
    );
  });
  return element;
}
