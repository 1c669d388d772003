import { untracked } from "@preact/signals-core";
import { brief } from "../../core/format.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { RigOverride } from "../../loaders/scene/bake-options.ts";
import { valueAt } from "../../project/file/edit.ts";
import { rigOverrideOf } from "../../project/file/overrides.ts";
import { menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { follow, steady } from "../reactive.ts";
import { correctRig } from "../state/file-edits.ts";
import type { Store } from "../state/store.ts";

const PARTS = { upper: "hip", lower: "knee", foot: "ankle", toe: "toe" } as const;

/** Every guess about one file's skeleton, with its reason and a way to correct it. `baked` is absent if no legs were found. */
export function rigEditor(store: Store, file: string, bones: readonly string[], baked?: BakedFile): HTMLElement {
  if (baked?.puppet) return puppetReasons(baked);
  const [element, current] = [html`<div>`, steady(() => rigOverrideOf(store.project, file))];
  follow(element, () => element.replaceChildren(rigForm(store, file, current.value, bones, baked)));
  return element;
}

function rigForm(
  store: Store,
  file: string,
  current: RigOverride,
  bones: readonly string[],
  baked?: BakedFile,
): HTMLElement {
  const fields: [path: string[], read: () => unknown][] = [];
  const pick = (label: string, path: string[], options: readonly string[], guess = "choose…"): HTMLElement => {
    const select = menu(label, [["", guess], ...named(options)], String(valueAt(current, path) ?? ""));
    fields.push([path, () => select.value || undefined]);
    return select;
  };
  const number = (label: string, key: "metresPerUnit" | "facingDeg", guess: number | undefined): HTMLElement => {
    const input = html<HTMLInputElement>`<input type="number" step="any" aria-label=${label} min=${key === "metresPerUnit" ? 1e-9 : null} value=${current[key] ?? ""} placeholder=${guess === undefined ? "" : Number(guess.toPrecision(5))}>`;
    fields.push([[key], () => (input.value === "" ? undefined : input.valueAsNumber)]);
    return input;
  };

  const { guesses, rig } = baked ?? {};
  const names = [...new Set(bones)];
  const legs = (rig?.legs ?? [{ name: "left" }, { name: "right" }]).map(({ name }, i) => {
    const menus = Object.entries(PARTS).map(([part, label]) => {
      const joint = rig?.legs[i][part as keyof typeof PARTS];
      const guess = joint === undefined ? undefined : rig?.skeleton.names[joint];
      return html`<label><small>${label}</small>${pick(`${name} ${label}`, ["legs", name, part], names, guess)}</label>`;
    });
    return html`<tr><th scope="row">Leg, ${name}</th><td colspan="2"><div class="gb-bones">${menus}</div></td></tr>`;
  });
  const apply = (override: RigOverride | undefined): void => void correctRig(store, file, override);
  const effect = untracked(() => store.site?.live || store.added.includes(file))
    ? ""
    : "A report has no source files to read again. Save, put gaitbench.json beside them, and build it again.";
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    const override: Record<string, unknown> = {};
    for (const [path, read] of fields.filter(([, read]) => read() !== undefined)) {
      const holder = path
        .slice(0, -1)
        .reduce((object, key) => Object.assign(object, { [key]: object[key] ?? {} })[key] as typeof override, override);
      holder[path[path.length - 1]] = read();
    }
    apply(Object.keys(override).length > 0 ? override : undefined);
  };
  return html`<form class="gb-rig" onsubmit=${onsubmit}>
    <table><tbody>
      ${row("Metres per unit", number("Metres per unit", "metresPerUnit", guesses?.unit.value), guesses && rig && `${guesses.unit.reason}. Its legs are ${brief(rig.legLength)} m long.`)}
      ${row("Up axis", pick("Up axis", ["up"], ["y", "z", "x", "-y", "-z", "-x"], guesses?.up.value), guesses?.up.reason)}
      ${row("Facing (° from +Z)", number("Facing", "facingDeg", guesses?.facing.value), guesses?.facing.reason)}
      ${row("Hips", pick("Hips", ["hips"], names, rig?.skeleton.names[rig.hips]), guesses?.hips)}
      ${guesses && rig ? row("Legs", rig.legs.length, guesses.legs) : ""}${legs}
      ${guesses ? row("Floor (m)", brief(guesses.floor.value), guesses.floor.reason) : ""}
    </tbody></table>
    <p><button>Apply corrections</button> <button type="button" disabled=${Object.keys(current).length === 0} onclick=${() => apply(undefined)}>Back to the guesses</button> <span class="gb-hint">${effect}</span></p>
  </form>`;
}

/** A puppet's own file says all of this, so a correction belongs there. */
function puppetReasons({ guesses, rig, puppet }: BakedFile): HTMLElement {
  const { names } = rig.skeleton;
  const legs = puppet?.legs.map(({ joint }) => names[joint]).join(", ");
  return html`<div class="gb-rig gb-reasons">
    <table><tbody>
      ${row("Metres per texel", Number(guesses.unit.value.toPrecision(5)), guesses.unit.reason)}
      ${row("Up axis", guesses.up.value, guesses.up.reason)}
      ${row("Facing (° from +Z)", guesses.facing.value, guesses.facing.reason)}
      ${row("Hips", names[rig.hips], guesses.hips)}
      ${row("Legs", legs || "none", guesses.legs)}
      ${row("Floor (m)", brief(guesses.floor.value), guesses.floor.reason)}
    </tbody></table>
    <p class="gb-hint">Nothing here is guessed. To change it, edit the file's scale, or its parts' pivots or roles.</p>
  </div>`;
}

function row(label: string, control: unknown, reason = ""): HTMLElement {
  return html`<tr><th scope="row">${label}</th><td>${control}</td><td><div class="gb-hint gb-lines">${reason}</div></td></tr>`;
}
