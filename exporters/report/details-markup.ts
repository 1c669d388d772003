import { brief, shortName } from "../../core/format.ts";
import { inPlace } from "../../findings/rules/in-place.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import { appearanceOf } from "../../project/file/appearance.ts";
import type { Project } from "../../project/file/schema.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Subject } from "../../project/library/subject.ts";
import { clipRow } from "../../tables/clips.ts";
import type { Listing } from "../before-after/before-after.ts";
import { whereIs } from "../before-after/faults.ts";
import { code } from "../before-after/text.ts";
import { describeAppearance } from "./describe-appearance.ts";
import { type Markup, markup } from "./markup.ts";
import { listingMarkup } from "./text-markup.ts";
import { MOST } from "./work-markup.ts";

/** What findings.html has of a character for looking up: the clips that it plays, what is muted, and how it is dressed. */
export function detailsMarkup(
  { character, settings }: Subject,
  played: readonly ClipAsset[],
  findings: readonly Finding[],
  project: Project,
): Markup {
  const clips = played.map((asset) => {
    const row = clipRow(character, asset, settings);
    const metrics = [row.duration_s, row.speed_mps, row.stride_m, row.air_s, row.slide_mps];
    return [[shortName(asset.name)], [code(asset.file)], ...metrics.map((value) => [brief(value)])];
  });
  const muted = findings.filter((finding) => finding.muted !== null).slice(0, MOST.rows);
  const inPlaces = findings.filter(({ id, muted }) => id === inPlace.id && muted === null);
  const dressed = describeAppearance(character.body, appearanceOf(project, character.name));
  return markup`${[
    titled(
      "The clips that it plays",
      ["Clip", "File", "Length (s)", "Speed (m/s)", "Stride (m)", "In the air (s)", "Own slide (m/s)"],
      clips,
    ),
    titled(
      "The speeds of clips that stay on the spot",
      ["Clip", "Its speed"],
      inPlaces.slice(0, MOST.rows).map((each) => [whereIs(each), [each.message]]),
    ),
    titled(
      "Muted",
      ["Where", "Finding", "Why it is muted"],
      muted.map((each) => [whereIs(each), [each.title], [each.muted ?? ""]]),
      3,
    ),
    titled(
      "Appearance",
      ["Part", "As it is drawn"],
      dressed.map((row) => row.map((cell) => [cell])),
    ),
  ]}`;
}

const titled = (title: string, columns: string[], rows: Listing["rows"], firstNumber = 2): Markup | false =>
  rows.length > 0 && markup`<h2>${title}</h2>${listingMarkup({ columns, firstNumber, rows })}`;
