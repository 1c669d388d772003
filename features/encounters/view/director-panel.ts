import { groups } from "d3-array";
import { type Binding, controlPanel, declaredControl, fieldset } from "../../../components/controls/declared.ts";
import { follow } from "../../../components/reactive.ts";
import type { Store } from "../../../components/state/store.ts";
import { defaultOf, type NumberParameter, type Parameter, type Value } from "../../../core/parameters.ts";
import { DEFAULT_SEED, MOST_SEED } from "../../../math/random.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameters/parameter-list.ts";
import { ENCOUNTER_KEYS, type EncounterKey, type Rule } from "../model/parameters/parameters.ts";
import { DEFAULT_HOURS } from "../model/study/size.ts";
import { sizeOf } from "./plan.ts";

/** A page holds the whole log, so it takes fewer hours than the command does. */
const SIZE: Record<"hours" | "seed", NumberParameter> = {
  hours: {
    label: "Hours",
    unit: "h",
    default: DEFAULT_HOURS,
    range: [30, 3000],
    limits: [1, 10_000],
    whole: true,
    help: "Hours of exploring to simulate, which counts only time on the move below ground. More give narrower intervals. This is not saved.",
  },
  seed: {
    label: "Seed",
    unit: "",
    default: DEFAULT_SEED,
    range: [1, 20],
    limits: [0, MOST_SEED],
    whole: true,
    help: "Another seed gives other caves and walks. This is not saved.",
  },
};

/** The groups that have no bearing on a rule. */
const UNUSED: Record<Rule, string[]> = {
  flood: ["Natural spawning"],
  hidden: ["Score", "Natural spawning"],
  sight: ["Score", "Natural spawning"],
  natural: ["Fill", "Score"],
};

export function presentValue({ project }: Store, key: EncounterKey): Value {
  return project.encounters?.[key] ?? defaultOf<never>(ENCOUNTER_PARAMETERS[key], {});
}

const control = (key: string, parameter: Parameter, read: () => Value, set: Binding["set"]): HTMLElement =>
  declaredControl(key, parameter, {
    set,
    follow: (element, show) =>
      follow(element, () => show({ value: read(), changed: read() !== defaultOf(parameter, {}) })),
  });

export function directorControl(store: Store, key: EncounterKey): HTMLElement {
  const set: Binding["set"] = (value) => store.setInSections({ [key]: value });
  return control(key, ENCOUNTER_PARAMETERS[key], () => presentValue(store, key), set);
}

/** A control for each of the director's, the explorer's and the caves' parameters, and for the study's size. */
export function directorPanel(store: Store): HTMLElement {
  const stored = (key: EncounterKey): HTMLElement => directorControl(store, key);
  const size = (["hours", "seed"] as const).map((key) => {
    const set: Binding["set"] = (value = Number(SIZE[key].default)) =>
      store.choose({ study: { ...sizeOf(store), [key]: value } });
    return control(`--${key}`, SIZE[key], () => sizeOf(store)[key], set);
  });
  const unused = (): string[] | undefined => UNUSED[presentValue(store, "director.rule") as Rule];
  const sections = groups(ENCOUNTER_KEYS, (key) => ENCOUNTER_PARAMETERS[key].group ?? "").map(([group, keys], i) => {
    const section = i === 0 ? fieldset("Study", keys.map(stored), size) : fieldset(group, keys.map(stored));
    follow(section, () => (section.inert = !!unused()?.includes(group)));
    return section;
  });
  return controlPanel(...sections);
}
