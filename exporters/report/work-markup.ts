// Each reader's work, for the Report page and findings.html alike.

import { groups } from "d3-array";
import { counted, shortName } from "../../core/format.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { type BeforeAfter, type Listing, READERS, type Reader, type Task } from "../before-after/before-after.ts";
import { assetOf, effectsOf, type Fault, framesOf, gainOf, whereIs } from "../before-after/faults.ts";
import { say, textOf } from "../before-after/text.ts";
import { type Markup, markup } from "./markup.ts";
import { pictureMarkup } from "./picture-markup.ts";
import type { Picture } from "./shots.ts";
import { listingMarkup, textMarkup } from "./text-markup.ts";

/** How many of a reader's faults are given in full, how many more get a row, and how many pictures one fault gets. */
export const MOST = { full: 12, rows: 50, pictures: 4 };

/** Each gives null once the report has its fill of them. */
export interface Illustrator {
  /** With an image of null, the picture only keeps its place. */
  picture(finding: Finding, asset: ClipAsset): { picture: Picture; image: string | null } | null;
  chart(finding: Finding): Markup | null;
}

export const headingFor = (reader: Reader): string => `For the ${reader}`;

export const NOTHING: Record<Reader, string> = {
  programmer: "There is nothing to change.",
  animator: "No fault was found in its clips.",
  designer: "Nothing changes.",
};

function tierOf({ slight, played }: Fault): string {
  if (played) return slight ? "Slight" : "Worth mending";
  return `${slight ? "Slight, and in" : "In"} clips that it does not play`;
}

export const faultsFor = (faults: readonly Fault[], reader: Reader): Fault[] =>
  faults.filter((fault) => fault.reader === reader);

/** The findings whose frames a report reads. */
export const illustrated = (faults: readonly Fault[]): Finding[] =>
  READERS.flatMap((reader) => faultsFor(faults, reader).slice(0, MOST.full)).flatMap(({ findings }) =>
    findings.slice(0, MOST.pictures),
  );

/** Without `faults`, it says that they are being looked for. */
export function workMarkup(
  reader: Reader,
  { work }: BeforeAfter,
  faults: readonly Fault[] | undefined,
  illustrator: Illustrator,
): Markup {
  const [{ lead, tasks }, own] = [work[reader], faultsFor(faults ?? [], reader)];
  const tiers = groups(own.slice(0, MOST.full), tierOf).map(([tier, list], _, all) => [
    (all.length > 1 || list[0].slight) && markup`<p class="r-tier">${tier}</p>`,
    list.map((fault) => faultMarkup(fault, illustrator)),
  ]);
  const rest = own.slice(MOST.full).flatMap(({ findings }) => findings);
  const idle = faults && own.length === 0 && (reader === "animator" || tasks.length === 0);
  const said = lead.length > 0 ? textMarkup(lead) : idle && NOTHING[reader];
  return markup`<section class="r-work" data-reader="${reader}"><h2>${headingFor(reader)}</h2>
    ${said && markup`<p>${said}</p>`}${tasks.map(taskMarkup)}${tiers}
    ${!faults && reader === "animator" && markup`<p class="r-hint" aria-busy="true">Looking at its clips…</p>`}
    ${rest.length > 0 && markup`<p class="r-tier">${counted(rest.length, "more finding")}</p>${rowsMarkup(rest)}`}
  </section>`;
}

const titleMarkup = (title: Markup, gain?: string): Markup =>
  markup`<h3><span>${title}</span>${gain && markup`<span class="r-gain">${gain}</span>`}</h3>`;

const taskMarkup = ({ title, gain, lines, listing }: Task): Markup =>
  markup`<article class="r-task">${titleMarkup(textMarkup(title), gain)}
    ${lines.map((line) => markup`<p>${textMarkup(line)}</p>`)}${listing && listingMarkup(listing)}</article>`;

function faultMarkup(fault: Fault, illustrator: Illustrator): Markup {
  const { findings } = fault;
  const [first] = findings;
  const pictures =
    fault.reader === "animator"
      ? findings.slice(0, MOST.pictures).map((finding) => pictureOf(finding, illustrator))
      : [];
  const effects = effectsOf(fault);
  const title = markup`${first.title}${findings.length > 1 && `, in ${counted(findings.length, first.clip === null ? "file" : "clip")}`}`;
  return markup`<article class="r-task r-fault r-${first.severity}" data-finding="${first.id}">${titleMarkup(title, gainOf(fault))}
    <div class="r-beside"><div>
      <p class="r-hint">${findings.length > 1 && "For one, "}${textMarkup(whereIs(first))}</p>
      <p>${textMarkup(textOf(first.message))}</p>
      <p><strong>To mend it:</strong> ${textMarkup(textOf(first.fix))} ${effects && textMarkup(effects)}</p>
    </div>${findings.length === 1 && pictures}${illustrator.chart(first)}</div>
    ${findings.length > 1 && [markup`<div class="r-pictures">${pictures}</div>`, rowsMarkup(findings.slice(1), first)]}
  </article>`;
}

function pictureOf(finding: Finding, illustrator: Illustrator): Markup | null {
  const asset = assetOf(finding);
  const drawn = asset && illustrator.picture(finding, asset);
  if (!asset || !drawn) return null;
  const caption = [shortName(asset.name), framesOf(finding)?.replace(/ at .*/, "")].filter(Boolean).join(", ");
  const ghost =
    drawn.picture.poses.length > 1 && (finding.span ? ". Faint: as the foot lands." : ". Faint: its first frame.");
  return pictureMarkup(drawn.picture, drawn.image, caption, markup`${caption}${ghost}`);
}

/** With `like`, each says only what that one has not. */
function findingListing(findings: readonly Finding[], like?: Finding): Listing {
  const rows = findings.slice(0, MOST.rows).map((each) => {
    const { title, message, fix } = each;
    return [
      whereIs(each),
      say`${title !== like?.title && `${title}. `}${textOf(message)} ${fix !== like?.fix && textOf(fix)}`,
    ];
  });
  return { columns: [like ? "Also in" : "Where", "What is wrong"], firstNumber: 2, rows };
}

function rowsMarkup(findings: readonly Finding[], like?: Finding): Markup {
  const left = findings.length - MOST.rows;
  return markup`${listingMarkup(findingListing(findings, like))}${left > 0 && markup`<p class="r-hint">And ${counted(left, "other")}, which the Overview lists.</p>`}`;
}
