import type { Parameter } from "../../core/parameters.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { KEYS, type Key } from "../../locomotion/parameters/parameters.ts";
import { STATE_PARAMETERS } from "../../locomotion/states/registry.ts";
import { controlPanel, fieldset } from "../controls/declared.ts";
import { GROUP_TITLES, groupOf, groupTitle } from "../controls/parameter-group.ts";
import { parameterControl } from "../controls/slider.ts";
import { follow } from "../reactive.ts";
import type { Store } from "../state/store.ts";
import { madeForOffer } from "./made-for-offer.ts";
import { FEATURE_GROUPS, type ParameterGroup } from "./parameter-groups.ts";

const groupOfKey = (key: Key): string => groupOf(key, PARAMETERS[key] as Parameter);

function allGroups(): ParameterGroup[] {
  const added = (leading?: true): ParameterGroup[] => FEATURE_GROUPS.all.filter(({ leads }) => leads === leading);
  // A state's parameters may bring a group of their own.
  const stated = Object.keys(STATE_PARAMETERS).map((key) => groupOfKey(key as Key));
  const names = new Set([...Object.keys(GROUP_TITLES), ...stated]);
  const own = [...names].map((name) => ({ name, title: groupTitle(name) }));
  return [...added(true), ...own, ...added(undefined), { name: "measure", title: "Measuring" }];
}

/** A control for every parameter, or those of the groups in `only`, under headings, with a line that explains the one in use. */
export function parameterPanel(store: Store, only?: string[]): HTMLElement {
  const groups = allGroups().filter(({ name }) => only?.includes(name) ?? true);
  const sections = groups.map(({ name, title, extend }) => {
    const controls = KEYS.filter((key) => groupOfKey(key) === name).map((key) => parameterControl(store, key));
    const section = fieldset(title, controls);
    extend?.(section, store);
    return section;
  });
  const panel = controlPanel(...sections);
  panel.querySelector('[data-key="move.decel"]')?.after(madeForOffer(store));
  const boost = panel.querySelector<HTMLElement>('[data-key="jump.boost"]');
  if (boost)
    follow(boost, () => {
      const { "jump.rise": rise = 0, "jump.runningRise": running = rise } = store.settings;
      boost.style.opacity = rise > 0 && running > 0 ? "0.5" : "";
    });
  return panel;
}
