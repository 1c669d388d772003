export type Value = number | string | Uint8Array | Float64Array;

/** One node of an FBX file's tree, the same for the binary and the ASCII form. */
export interface FbxRecord {
  name: string;
  values: Value[];
  children: FbxRecord[];
  /** The bytes that it takes up in a binary file. */
  start?: number;
  end?: number;
}

export const child = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.children.find((each) => each.name === name);

/** The numbers of a child that holds an array; empty if there is none. */
export function arrayOf(record: FbxRecord, name: string): Float64Array {
  const found = child(record, name);
  const [value] = found?.values ?? [];
  return value instanceof Float64Array ? value : Float64Array.from(child(found, "a")?.values ?? [], Number);
}

/** An object's `Properties70` as a map from name to values. */
export function propertiesOf(record: FbxRecord | undefined): Map<string, number[]> {
  const entries = child(record, "Properties70")?.children ?? [];
  return new Map(entries.map(({ values }) => [String(values[0]), values.slice(4).map(Number)]));
}

export interface FbxObject {
  id: number;
  name: string;
  record: FbxRecord;
  /** The objects connected below and above this one, each with the property that the connection names. */
  sources: { object: FbxObject; property: string }[];
  targets: { object: FbxObject; property: string }[];
}

/** The file's objects by id, linked by its connections. */
export function objectsOf(root: FbxRecord): Map<number, FbxObject> {
  const objects = new Map<number, FbxObject>();
  for (const record of child(root, "Objects")?.children ?? []) {
    // Binary files write "Name\0\x01Class" where ASCII files write "Class::Name".
    const label = String(record.values[1] ?? "");
    const name = label.includes("\0") ? label.slice(0, label.indexOf("\0")) : label.replace(/^\w+::/, "");
    const id = Number(record.values[0]);
    objects.set(id, { id, name, record, sources: [], targets: [] });
  }
  for (const { values } of child(root, "Connections")?.children ?? []) {
    const [source, target] = [objects.get(Number(values[1])), objects.get(Number(values[2]))];
    if (!source || !target) continue;
    const property = String(values[3] ?? "");
    source.targets.push({ object: target, property });
    target.sources.push({ object: source, property });
  }
  return objects;
}

export const sourcesOf = (object: FbxObject, kind: string): FbxObject[] =>
  object.sources.map((link) => link.object).filter(({ record }) => record.name === kind);
