import { choice, menu } from "../../components/controls/choice.ts";
import { transport } from "../../components/controls/transport.ts";
import { html } from "../../components/dom.ts";
import { clipStage } from "../../components/stage/clip-stage.ts";
import { Playhead } from "../../components/state/playhead.ts";
import type { Store } from "../../components/state/store.ts";
import { shortName } from "../../core/format.ts";
import { lazy, unchanged } from "../../core/memo.ts";
import type { FittingRoom, Tab } from "./tab.ts";

/** The Character page: one tab's controls beside the stage, and its results below. */
export function tabbedView(store: Store, builders: Record<string, (room: FittingRoom) => Tab>): HTMLElement {
  const playhead = new Playhead();
  const player = clipStage(store, playhead, 25);
  const clips = html`<span>`;
  player.element.append(html`<div class="gb-overlay gb-bottom">${clips}</div>`);
  const room = html`<div class="gb-player">${player.element}${transport(playhead)}</div>`;
  const [controls, centre, results] = [
    html`<div class="gb-tab-controls">`,
    html`<div class="gb-centre">${room}</div>`,
    html`<div class="gb-wide">`,
  ];

  const tabs = new Map(
    Object.entries(builders).map(([name, build]) => [
      name,
      lazy(() => {
        const tab = build({ store, stage: player.stage, playhead });
        controls.append(tab.controls);
        centre.append(tab.stage ?? "");
        results.append(tab.results ?? "");
        return tab;
      }),
    ]),
  );
  let open: Tab | undefined;
  const toggle = (tab: Tab | undefined, shown: boolean): void => {
    for (const part of [tab?.controls, tab?.stage, tab?.results]) if (part) part.hidden = !shown;
    tab?.toggle?.(shown);
  };
  const show = (name: string): void => {
    toggle(open, false);
    open = tabs.get(name)?.();
    room.hidden = open?.stage !== undefined;
    toggle(open, true);
    element.dataset.tab = name;
    sessionStorage.setItem("gaitbench-character-tab", name);
  };
  const last = sessionStorage.getItem("gaitbench-character-tab") ?? "";
  const first = tabs.has(last) ? last : Object.keys(builders)[0];
  const names = [...tabs.keys()].map((name) => [name, name] as const);
  const element = html`<div class="gb-page gb-character"><div class="gb-sliders">${choice("Character", names, first, show)}${controls}</div>${centre}${results}</div>`;

  const same = unchanged();
  store.listen(() => {
    const { character, asset } = store;
    if (!character || same(character, asset)) return;
    player.show(character, asset ?? null);
    const options = character.assets.map(({ id, name }) => [id, shortName(name)] as const);
    clips.replaceChildren(asset ? menu("Clip", options, asset.id, (clip) => store.choose({ clip })) : "");
    if (!open) show(first);
  });
  return element;
}
