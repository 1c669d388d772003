import { gaitVerdict } from "../../../analysis/checks/slide-verdict.ts";
import { choice, menu } from "../../../components/controls/choice.ts";
import { transport } from "../../../components/controls/transport.ts";
import { html } from "../../../components/dom.ts";
import { isLegless } from "../../../components/state/legless.ts";
import type { Playhead } from "../../../components/state/playhead.ts";
import { brief, counted, percent, shortName } from "../../../core/format.ts";
import { unchanged } from "../../../core/memo.ts";
import { hasModel } from "../../../project/site.ts";
import { CreatureStage, type Shot } from "./creature-stage.ts";
import { HERD_SIZE } from "./herd.ts";
import type { Member, Roster } from "./roster.ts";

const SHOTS = Object.entries({ all: "All", close: "Close", front: "Front", side: "Side" });
const CASTS = Object.entries({ row: "Side by side", herd: `Herd of ${HERD_SIZE.toLocaleString("en")}` });
/** More clips than this go in a menu. */
const MOST_BUTTONS = 8;

export interface CreatureView {
  element: HTMLElement;
  /** Chooses a creature and takes the camera to it, even if it was chosen already. */
  visit(member: Member): void;
}

/** The stage with its controls, under a sentence on the chosen creature. */
export function creatureView(roster: Roster, playhead: Playhead): CreatureView {
  const player = new CreatureStage(roster, playhead);
  const shots = choice("View", SHOTS, player.shot, (shot) => player.take(shot as Shot));
  const casts = choice("On the stage", CASTS, "row", (cast) => player.setHerding(cast === "herd"));
  const [lead, clips] = [html`<p class="gb-lead">`, html`<span>`];
  const meshless = html`<span class="gb-legend" hidden>Meshes left out: drawn as mannequins</span>`;
  const readout = html`<span class="gb-readout" role="status">`;
  const { element: pane } = player.stage;
  pane.append(
    html`<div class="gb-overlay gb-top">${casts}${meshless}${shots}</div>`,
    html`<div class="gb-overlay gb-bottom">${clips}${readout}</div>`,
  );

  player.listen(() => {
    const tally = player.herd?.tally;
    shots.select(player.shot);
    readout.hidden = !tally && !player.lane;
    readout.textContent = tally
      ? `${counted(tally.creatures, "creature")} of ${tally.species} species in ${counted(tally.drawCalls, "draw call")}`
      : `Its floor and pole are marked every ${player.lane?.unit} m`;
  });
  const sameClips = unchanged();
  roster.listen(() => {
    const { members = [], chosen, store } = roster;
    const drawable = members.some(({ character }) => hasModel(character.body));
    casts.hidden = !drawable && !player.herding;
    meshless.hidden = drawable || members.length === 0;
    lead.replaceChildren(chosen ? describe(chosen) : "Choose a creature to tune it.");
    if (sameClips(chosen?.character.original, chosen?.asset?.id)) return;
    const options = chosen?.character.assets.map(({ id, name }) => [id, shortName(name)] as const) ?? [];
    const control = options.length > MOST_BUTTONS ? menu : choice;
    clips.replaceChildren(
      chosen?.asset ? control("Clip", options, chosen.asset.id, (clip) => store.choose({ clip })) : "",
    );
  });
  return {
    element: html`<div class="gb-player">${lead}${pane}${transport(playhead)}</div>`,
    visit(member) {
      roster.choose(member);
      if (roster.chosen?.name === member.name) player.take(player.shot === "all" ? "close" : player.shot);
    },
  };
}

function describe({ name, character, settings, asset }: Member): DocumentFragment {
  if (!asset) return html.fragment`<strong>${name}</strong> has no clips.`;
  const { travel, stride, slide } = character.measure(asset, settings);
  const clip = shortName(asset.name);
  if (!travel) return html.fragment`<strong>${name}</strong> plays ${clip} on the spot.`;
  const feet = [
    stride !== null && `A stride is ${brief(stride)} m.`,
    slide !== null &&
      `Planted feet slide ${brief(slide)} m/s, ${percent(slide / travel.speed)} of that speed, which is ${gaitVerdict(slide / travel.speed)}.`,
    isLegless(character) && "It walks on no legs, so it has no stride and no slide.",
  ];
  return html.fragment`Move <strong>${name}</strong>’s ${clip} at <strong class="gb-speed">${brief(travel.speed)} m/s</strong>. <span class="gb-hint">${feet.filter(Boolean).join(" ")}</span>`;
}
