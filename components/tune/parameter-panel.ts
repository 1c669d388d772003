import type { Parameter } from "../../core/parameters.ts";
import { speedMatcher } from "../../features/creatures/view/speed-matcher.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { KEYS } from "../../locomotion/parameters/parameters.ts";
import { controlPanel, fieldset } from "../controls/declared.ts";
import { parameterControl } from "../controls/slider.ts";
import type { Store } from "../state/store.ts";

const GROUPS = {
  creature: "Role animator",
  feet: "Feet",
  jump: "Jump",
  turn: "Turning",
  move: "Your game's movement",
  blend: "Blend",
  response: "Jump response",
  ballistic: "Ballistic jump",
  fade: "Transitions",
  hits: "Hits",
  measure: "Measuring",
};

/** A control for every parameter in `groups`, under headings, with a line that explains the one in use. */
export function parameterPanel(store: Store, groups = Object.keys(GROUPS) as (keyof typeof GROUPS)[]): HTMLElement {
  const keysOf = (group: string) =>
    KEYS.filter((key) => ((PARAMETERS[key] as Parameter).group ?? key.split(".")[0]) === group);
  const sections = groups.map((group) =>
    fieldset(
      GROUPS[group],
      keysOf(group).map((key) => parameterControl(store, key)),
    ),
  );
  const animator = sections[groups.indexOf("creature")];
  if (animator) {
    animator.querySelector('[data-key="creature.cadence"]')?.after(speedMatcher(store));
    store.follow(animator, () => (animator.hidden = !store.character?.puppet));
  }
  const panel = controlPanel(...sections);
  const boost = panel.querySelector<HTMLElement>('[data-key="jump.boost"]');
  if (boost)
    store.follow(boost, () => {
      const { "jump.rise": rise = 0, "jump.runningRise": running = rise } = store.settings;
      boost.style.opacity = rise > 0 && running > 0 ? "0.5" : "";
    });
  return panel;
}
