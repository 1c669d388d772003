import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import * as z from "zod";
import { InputError } from "../../core/errors.ts";
import { nearest } from "../../core/nearest.ts";
import { PROJECT_FILE, PROJECT_VERSION, type Project, projectSchema } from "./schema.ts";
import { formatPath, placeOf, readTree } from "./syntax.ts";

type Path = (string | number)[];
type OnUnknown = (path: Path, known: string[]) => void;

/**
 * Reads the text of a project file; null or blank text is the empty project.
 * The result's objects have no prototype, so a clip named `constructor` finds only its own settings.
 */
export function parseProject(text: string | null): { project: Project; warnings: string[] } {
  const tree = text === null ? undefined : readTree(text);
  if (text === null || !tree) return { project: { version: PROJECT_VERSION }, warnings: [] };
  if (tree.type !== "object")
    throw new InputError(`${PROJECT_FILE} must hold one object, such as { "version": ${PROJECT_VERSION} }.`);
  const place = (path: Path) => placeOf(text, closestNode(tree, path).offset);

  const value = getNodeValue(tree);
  value.version ??= PROJECT_VERSION;
  if (typeof value.version === "number" && value.version > PROJECT_VERSION) {
    throw new InputError(
      `${PROJECT_FILE} is version ${value.version}, and this Gaitbench reads up to version ${PROJECT_VERSION}. Update Gaitbench.`,
    );
  }

  const warnings: string[] = [];
  dropUnknownKeys(projectSchema(), value, [], (path, known) => {
    const hint = nearest(String(path.at(-1)), known);
    warnings.push(
      `${place(path)}: unknown key ${formatPath(path)} is ignored.${hint ? ` Did you mean "${hint}"?` : ""}`,
    );
  });

  const result = projectSchema().safeParse(value, { error: describeUnion });
  if (result.success) return { project: withoutPrototypes(result.data), warnings };
  const [issue] = result.error.issues;
  const cause = issue.message.replace(/^Invalid (input|option): /, "").replace("expected record", "expected object");
  throw new InputError(`${place(issue.path as Path)}: ${formatPath(issue.path)}: ${cause}.`);
}

/** zod either drops unknown keys silently or fails on them, and we want a warning with the keys known there. */
function dropUnknownKeys(schema: z.core.$ZodType, value: unknown, path: Path, onUnknown: OnUnknown): void {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    dropUnknownKeys(schema.unwrap(), value, path, onUnknown);
  } else if (schema instanceof z.ZodArray && Array.isArray(value)) {
    for (const [index, item] of value.entries()) dropUnknownKeys(schema.element, item, [...path, index], onUnknown);
  } else if ((schema instanceof z.ZodObject || schema instanceof z.ZodRecord) && isObject(value)) {
    const known = knownKeys(schema);
    for (const key of Object.keys(value)) {
      if (known ? known.includes(key) : key !== "__proto__") {
        const inner = schema instanceof z.ZodObject ? schema.shape[key] : schema.valueType;
        dropUnknownKeys(inner, value[key], [...path, key], onUnknown);
      } else {
        // Editors read "$schema" for completion.
        if (key !== "$schema") onUnknown([...path, key], known ?? []);
        delete value[key];
      }
    }
  }
}

/** null where the user chooses the keys. */
function knownKeys(schema: z.ZodObject | z.ZodRecord): string[] | null {
  if (schema instanceof z.ZodObject) return Object.keys(schema.shape);
  return schema.keyType instanceof z.ZodEnum ? schema.keyType.options.map(String) : null;
}

/** zod's own message for a union is just "Invalid input". */
function describeUnion(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "invalid_union") return undefined;
  const expected = issue.errors.flat().flatMap((inner) => (inner.code === "invalid_type" ? [inner.expected] : []));
  return expected.length > 0 ? `expected ${expected.join(" or ")}` : undefined;
}

/** The node at `path`, or the object that lacks it. */
function closestNode(tree: Node, path: Path): Node {
  return findNodeAtLocation(tree, path) ?? closestNode(tree, path.slice(0, -1));
}

function withoutPrototypes<T>(value: T): T {
  if (isObject(value)) Object.setPrototypeOf(value, null);
  if (typeof value === "object" && value !== null) Object.values(value).forEach(withoutPrototypes);
  return value;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
