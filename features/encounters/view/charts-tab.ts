import { html } from "../../../components/dom.ts";
import { counted, percent, precise } from "../../../core/format.ts";
import { unchanged } from "../../../core/memo.ts";
import { CHARTS } from "./charts.ts";
import { encounterButton } from "./figures.ts";
import type { Result, Simulation } from "./simulation.ts";

/** Every chart of the latest result, and the player that they were measured on. */
export function chartsTab(simulation: Simulation): HTMLElement {
  const plots = CHARTS.map(() => html`<div>`);
  const cards = CHARTS.map(
    ({ name, title, help }, i) =>
      html`<div class="card">${encounterButton(simulation.store, name)}<h2>${title}</h2><h3>${help}</h3>${plots[i]}</div>`,
  );
  const model = html`<p>`;
  const element = html`<div class="gb-study-charts">${cards}<div class="card gb-player-model"><h2>The model of a player</h2>${model}
    <p>It never digs, swims, climbs, fights or turns to look, and it knows no base to go home to. A player who does will meet the creature at another rate, so compare rules and values here, and check the one that you choose in play.</p></div></div>`;
  const same = CHARTS.map(() => unchanged());
  const draw = (): void => {
    const { result, rules } = simulation;
    const width = plots[0].clientWidth;
    if (!result || width === 0) return;
    for (const [i, chart] of CHARTS.entries()) {
      if (same[i](result, width, chart.comparesRules && rules)) continue;
      const drawn = chart.draw(result, width, rules);
      plots[i].replaceChildren(typeof drawn === "string" ? html`<p class="gb-hint">${drawn}</p>` : drawn);
    }
    model.textContent = describePlayer(result);
  };
  simulation.listen(draw);
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(plots[0]);
  return element;
}

function describePlayer({ study: { tuning } }: Result): string {
  const minutes = (seconds: number): string => `${precise(seconds / 60)} min`;
  return [
    `It walks at ${precise(tuning["explorer.walkSpeed"])} blocks/s, and sprints at ${precise(tuning["explorer.sprintSpeed"])} for ${percent(tuning["explorer.sprintShare"])} of the way.`,
    `At ${percent(tuning["explorer.curiosity"])} of forks it takes the way that it has left alone longest, and it doubles back at dead ends.`,
    `On average it idles every ${minutes(tuning["explorer.idleEvery"])}, surfaces every ${minutes(tuning["explorer.surfaceEvery"])} and changes world every ${minutes(tuning["explorer.leaveEvery"])}.`,
    `Runs have ${counted(tuning["run.players"], "player")}, and take turns in ${counted(tuning["cave.count"], "generated cave")}.`,
  ].join(" ");
}
