import { bisectCenter } from "d3";
import { brief } from "../../core/format.ts";
import { verdictOn } from "../../locomotion/course/slide-answer.ts";
import type { Judged, JudgedSegment } from "../../locomotion/recording/judge.ts";
import { best, range } from "../../math/numbers.ts";
import { SIDE_COLOURS, slideColour, worstSlide } from "../colours.ts";
import { type Column, dataTable } from "../controls/data-table.ts";
import { html, swatch } from "../dom.ts";
import { footprints, framesAround, timeline } from "./recording-charts.ts";

/** A recording's segments and footprints. It opens on the segment in which the feet slid furthest. */
export function recordingView(judged: Judged): HTMLElement {
  const { segments, recording, messages } = judged;
  const slide = ({ result: { slide_mps } }: JudgedSegment): Node | string =>
    slide_mps === null ? "–" : html`<span>${swatch(slideColour(slide_mps, judged))}${brief(slide_mps)}</span>`;
  const columns: Column<JudgedSegment>[] = [
    { label: "Move", value: ({ name }) => name },
    { label: "From", unit: "s", value: ({ result }) => result.start_s },
    { label: "For", unit: "s", value: ({ result }) => result.duration_s },
    { label: "Speed", unit: "m/s", value: ({ result }) => result.travel_m / (result.duration_s || 1) },
    {
      label: "Slide",
      unit: "m/s",
      help: "The mean speed over the ground of toes that are planted.",
      value: ({ result }) => result.slide_mps,
      show: slide,
    },
    { label: "Worst", unit: "m/s", help: "The slide in its worst frame.", value: ({ result }) => result.slide_max_mps },
  ];
  const table = dataTable("Slide by move of the recording", columns, (segment) => show(segment));
  const [lead, charts] = [html`<p class="gb-lead">`, html`<div class="gb-recording-charts">`];
  let draw = (): void => {};

  function show(segment: JudgedSegment, frame = plantedNearMiddle(judged, segment)): void {
    const { slide_mps, cause } = segment.result;
    const figure =
      slide_mps === null
        ? ""
        : `planted feet slide at ${brief(slide_mps)} m/s, which is ${verdictOn(segment.result, judged.legLength)}. `;
    lead.replaceChildren(html`<b>${segment.name}:</b>`, ` ${figure}${cause}`);
    table.mark((row) => row === segment);
    const shown = framesAround(judged, segment, frame);
    draw = () => {
      const width = charts.clientWidth;
      if (width > 0) charts.replaceChildren(footprints(judged, shown, width), timeline(judged, shown, width, visit));
    };
    draw();
  }

  function visit(time: number): void {
    const frame = bisectCenter(recording.times, time);
    show(segments.find(({ to }) => frame < to) as JudgedSegment, frame);
  }

  table.update(segments);
  show(best(segments, ({ result }) => (result.slide_mps ?? 0) * result.planted_s) as JudgedSegment);
  new ResizeObserver(() => draw()).observe(charts);
  const stops = range(9).map((i) => slideColour((i / 8) * worstSlide(judged), judged));
  return html`<div>${lead}${charts}
    <p class="gb-wrap gb-key gb-hint"><span>A dot is a foot that holds, and a smear is slide.</span>
      <span>${swatch(SIDE_COLOURS.left)}left</span><span>${swatch(SIDE_COLOURS.right)}right</span>
      <span>0 <i class="gb-recording-ramp" style=${{ background: `linear-gradient(to right, ${stops})` }}></i> ${brief(worstSlide(judged))} m/s</span></p>
    ${table.element}${messages.map((message) => html`<p class="gb-hint">${message}</p>`)}</div>`;
}

/** A frame with a footprint, so that the picture is not of a leap. */
function plantedNearMiddle({ slides }: Judged, { from, to }: JudgedSegment): number {
  const middle = (from + to - 1) >> 1;
  const planted = range(to - from).flatMap((i) => (slides.some((leg) => leg[from + i] >= 0) ? from + i : []));
  return best(planted, (frame) => -Math.abs(frame - middle)) ?? middle;
}
