// All that a program written against Gaitbench can name, as lines of text.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { createProgram } from "../../bin/main.ts";
import { SENT_FILES } from "../../cli/site/data-files.ts";
import { OPTIONAL_PAGES } from "../../components/state/optional-pages.ts";
import { traceWriter } from "../../exporters/trace.ts";
import { tableSchema } from "../../features/creatures/boxes/table.ts";
import { encounterTable } from "../../features/encounters/tables/encounters.ts";
import { ENCOUNTER_TABLE_NAMES } from "../../features/encounters/tables/names.ts";
import { HIT_COLUMNS } from "../../features/ragdoll/physics/hit-log.ts";
import { POKE_COLUMNS } from "../../features/wardrobe/fitting/poke.ts";
import { findingIds } from "../../findings/registry.ts";
import { findingsTable } from "../../findings/table.ts";
import * as library from "../../index.ts";
import { BARRAGE, SLOPES, STANDARD } from "../../locomotion/course/course.ts";
import config from "../../observablehq.config.ts";
import { courseSchema } from "../../project/file/course-schema.ts";
import { ROUTES } from "../../project/site.ts";
import * as runtime from "../../runtimes/three/index.ts";
import { gameChangesTable } from "../../tables/changes.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable, segmentsTable } from "../../tables/tables.ts";
import { differencesTable, sweepTable, tradeOffTable } from "../../tables/tuning.ts";
import { referenceFiles } from "../../tools/scripts/reference.ts";
import { CHECKOUT } from "../support/cli.js";
import { documentedFigures } from "../support/figures.js";

const source = (path) => readFileSync(join(CHECKOUT, path), "utf8");
const under = (prefix, names) => [prefix, ...names.map((name) => `${prefix} ${name}`)];
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, match]) => match);

export const surface = () => [...new Set([commands(), tables(), formats(), modules(), names()].flat(Infinity))].sort();

function commands() {
  return createProgram().commands.map((command) =>
    under(`command ${command.name()}`, [
      ...command.registeredArguments.map(
        ({ required, variadic }, i) => `argument ${i + 1}${required ? " required" : ""}${variadic ? " many" : ""}`,
      ),
      ...command.options.flatMap(({ long, required, mandatory, argChoices = [] }) => [
        `${long}${required ? " VALUE" : ""}${mandatory ? " required" : ""}`,
        ...argChoices.map((choice) => `${long} ${choice}`),
      ]),
    ]),
  );
}

function tables() {
  const log = { players: [], searches: [], placements: [], outcomes: [] };
  const all = {
    ...Object.fromEntries(TABLE_NAMES.map((name) => [name, bakedTable(name, [])])),
    ...Object.fromEntries(ENCOUNTER_TABLE_NAMES.map((name) => [name, encounterTable(name, log)])),
    segments: segmentsTable([]),
    findings: findingsTable([]),
    hits: { columns: HIT_COLUMNS },
    sweep: sweepTable({ axes: [], metrics: [], course: STANDARD }),
    changes: differencesTable([]),
    "fix changes": gameChangesTable([]),
    "trade-off": tradeOffTable([]),
    wardrobe: { columns: POKE_COLUMNS },
  };
  return [
    Object.entries(all).map(([name, { columns }]) =>
      under(
        `table ${name}`,
        Object.entries(columns).map((column) => column.join(" ")),
      ),
    ),
    under("trace", traceColumns()),
  ];
}

function formats() {
  const published = referenceFiles();
  const { $defs, ...project } = JSON.parse(published["gaitbench.schema.json"]);
  return [
    keysOf("project ", project),
    keysOf("parameter ", $defs.tuning),
    keysOf("parameter ", $defs.encounters),
    keysOf("json ", JSON.parse(published["locomotion.schema.json"])),
    keysOf("course ", z.toJSONSchema(courseSchema, { io: "input" })),
    keysOf("creature ", z.toJSONSchema(tableSchema, { io: "input" })),
  ];
}

/** The path of every key of a JSON Schema, and each value that one may be chosen from. */
function keysOf(path, schema) {
  if (typeof schema !== "object") return [];
  const { properties = {}, additionalProperties, items, propertyNames, anyOf = [] } = schema;
  const to = (key) => (path.endsWith(" ") ? path + key : `${path}.${key}`);
  return [
    (schema.enum ?? []).map((value) => `${path} = ${value}`),
    (propertyNames?.enum ?? []).map(to),
    Object.entries(properties).map(([key, inner]) => [to(key), keysOf(to(key), inner)]),
    [additionalProperties, items].map((inner) => keysOf(to("*"), inner)),
    anyOf.map((inner) => keysOf(path, inner)),
  ];
}

/** Types and the notes' module are read as text, since the first are gone at run time and the second needs a page. */
function modules() {
  const interfaces = (module, path) =>
    [...source(path).matchAll(/^export interface (\w+) \{(.*?)^\}/gms)].map(([, name, body]) =>
      under(`${module} ${name}`, matches(body, /^ {2}(?:readonly )?(\w+)/gm)),
    );
  const hidden = matches(source("runtimes/three/index.ts"), /private (\w+)\(/g);
  const members = Object.getOwnPropertyNames(runtime.Locomotion.prototype).filter((name) => !hidden.includes(name));
  return [
    under("package exports", Object.keys(JSON.parse(source("package.json")).exports)),
    under("gaitbench", Object.keys(library)),
    interfaces("gaitbench", "index.ts"),
    under("gaitbench/runtime", Object.keys(runtime)),
    under("gaitbench/runtime Locomotion", members),
    interfaces("gaitbench/runtime", "runtimes/three/index.ts"),
    under(
      "gaitbench/notes",
      matches(source("src/components/notes.ts"), /export \{ (.*?) \}/g).flatMap((list) => list.split(", ")),
    ),
    ...["chart", "showTable"].map((name) => under(`gaitbench/notes ${name}`, documentedFigures(name))),
  ];
}

function names() {
  return [
    under("finding", findingIds()),
    under("route", [
      ...[...config.pages, ...OPTIONAL_PAGES.all].map(({ path }) => path),
      "/",
      ...Object.values(SENT_FILES),
      ROUTES.save,
    ]),
    [STANDARD, SLOPES, BARRAGE].map(({ name, segments }) =>
      under(
        `built-in course ${name}`,
        segments.map((each) => each.name),
      ),
    ),
  ];
}

function traceColumns() {
  const lines = [];
  traceWriter({ hips: 0, legs: [] }, (line) => lines.push(line));
  return lines[0].trim().split(",");
}
