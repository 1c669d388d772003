import "../../features/install/project.ts";
import { readFileSync } from "node:fs";
import { rollup } from "d3-array";
import * as z from "zod";
import type { Amount, Parameter } from "../../core/parameters.ts";
import { locomotionJsonSchema } from "../../exporters/json-schema.ts";
import { ENCOUNTER_PARAMETERS } from "../../features/encounters/model/parameters/parameter-list.ts";
import { allRules } from "../../findings/registry.ts";
import type { Rule } from "../../findings/survey/rule.ts";
import { amountText, LIMIT_GROUPS, type Limit } from "../../loaders/scene/limits.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { BASES, type Base } from "../../locomotion/shared-parameters.ts";
import { projectSchema } from "../../project/file/schema.ts";
import { CLIP_COLUMNS } from "../../tables/clips.ts";

type Declared = Record<string, Parameter<Base>>;

/** The files in docs/ that are made from declarations in the code, by name. */
export function referenceFiles(): Record<string, string> {
  const ruleRows = (rules: Rule[]): string[][] => rules.map(({ id, help }) => [`\`${id}\``, help]);
  const rulesByTopic = rollup(allRules(), ruleRows, ({ topic }) => topic);
  const columnRows = CLIP_COLUMNS.map(({ name, help }) => [`\`${name}\``, help]);
  const limitTables = Object.entries(LIMIT_GROUPS).map(([heading, group]): [string, string[][]] => [
    heading,
    Object.entries(group).map(([limit, { label, most }]) => [label, amountText(limit as Limit, most)]),
  ]);
  return {
    "parameters.md": withTables("parameters.md", [
      ["Parameters", parameterRows(PARAMETERS)],
      ["Defaults and ranges", Object.entries(BASES).map(([base, meaning]) => [`*${base}*`, meaning])],
      ["The encounter director", parameterRows(ENCOUNTER_PARAMETERS)],
    ]),
    "findings.md": withTables("findings.md", rulesByTopic),
    "measurements.md": withTables("measurements.md", [["`clips`", columnRows]]),
    "limits.md": withTables("limits.md", limitTables),
    "locomotion.schema.json": locomotionJsonSchema(),
    "gaitbench.schema.json": `${JSON.stringify(projectJsonSchema(), null, 2)}\n`,
  };
}

/** A page that is written by hand, with new rows in the first table under each of some headings. */
function withTables(name: string, tables: Iterable<[heading: string, rows: string[][]]>): string {
  let page = readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
  for (const [heading, rows] of tables) {
    const table = new RegExp(`(^#+ ${heading}\n[^]*?^\\| --- .*\n)(?:\\|.*\n)*`, "m");
    if (!table.test(page)) throw new Error(`docs/${name} has no table under a heading "${heading}".`);
    page = page.replace(table, (_, head) => head + rows.map((cells) => `| ${cells.join(" | ")} |\n`).join(""));
  }
  return page;
}

function parameterRows(declared: Declared): string[][] {
  const amount = (value: Amount<Base>): string =>
    typeof value === "number" ? `${value}` : `${value[0] === 1 ? "" : `${value[0]} × `}*${value[1]}*`;
  return Object.entries(declared).map(([key, parameter]) => {
    const cells =
      "choices" in parameter
        ? ["", parameter.choices[0], parameter.choices.join(", ")]
        : "on" in parameter
          ? ["", parameter.on, "true, false"]
          : [parameter.unit, amount(parameter.default), parameter.range.map(amount).join(" to ")];
    return [`\`${key}\``, parameter.label, ...cells.map(String), parameter.help];
  });
}

function valuesSchema(declared: Declared): object {
  const properties = Object.entries(declared).map(([key, parameter]) => {
    const values =
      "choices" in parameter
        ? { enum: parameter.choices }
        : "on" in parameter
          ? { type: "boolean" }
          : { type: "number", minimum: parameter.limits[0], maximum: parameter.limits[1] };
    return [key, { description: parameter.help, ...values }];
  });
  return { type: "object", properties: Object.fromEntries(properties) };
}

function projectJsonSchema(): object {
  const schema = z.toJSONSchema(projectSchema(), {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.properties?.encounters) jsonSchema.properties.encounters = { $ref: "#/$defs/encounters" };
      if (!jsonSchema.properties?.tuning) return;
      jsonSchema.properties.tuning = { $ref: "#/$defs/tuning" };
      jsonSchema.properties.presets = { type: "object", additionalProperties: { $ref: "#/$defs/tuning" } };
    },
  });
  return { ...schema, $defs: { tuning: valuesSchema(PARAMETERS), encounters: valuesSchema(ENCOUNTER_PARAMETERS) } };
}
