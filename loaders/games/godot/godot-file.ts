// A `.tscn`, `.tres`, `.import` or `project.godot` file, as its sections.

import { max } from "d3-array";
import type { Literal, Place } from "../../../locomotion/game/formula.ts";
import type { Source } from "../source.ts";
import { Malformed, past, pastBlank, pastValue, Variant } from "./variant.ts";

const NAME = /[^\s=\]]+/y;
const KEY = /[^=\n]+/y;

/** What follows one heading in square brackets. */
export class Section {
  readonly attributes = new Map<string, Variant>();
  readonly properties = new Map<string, Variant>();

  constructor(
    readonly file: GodotFile,
    readonly tag: string,
    private readonly start: number,
  ) {}

  get place(): Place {
    return this.file.source.placeAt(this.start);
  }

  /** Its class. A file's main resource has it in the file's heading. */
  get type(): string | undefined {
    return (this.tag === "resource" ? this.file.sections[0] : this).attribute("type");
  }

  /** What tells it from the others of its file. */
  get id(): string {
    if (this.tag !== "node") return this.attribute("id") ?? this.tag;
    return [this.attribute("parent") ?? [], this.attribute("name")].flat().join("/");
  }

  attribute(name: string): string | undefined {
    const value = this.attributes.get(name);
    return value?.text ?? value?.raw;
  }

  get(key: string): Variant {
    return this.properties.get(key) ?? new Variant(this.file.source);
  }

  /** Godot stores no value that is the default, so such a number has no text to change. */
  unwritten(object: string, field: string, value: number): Literal {
    return { ...this.place, id: `${this.place.file}#${this.id}#${field}`, object, field, value, text: "", earlier: 0 };
  }

  /** One that is not stored is added after the section's last line, together with any `others`, which are whole lines. */
  literal(object: string, key: string, usual: number, others: readonly string[] = []): Literal {
    const stored = this.get(key).literal(object, key, this.id);
    if (stored) return stored;
    const last = [...this.attributes.values(), ...this.properties.values()].map(({ end }) => end - 1);
    const { line } = this.file.source.placeAt(max(last) ?? this.start);
    const name = /^[\w/]+$/.test(key) ? key : JSON.stringify(key);
    const addition = { line, before: [...others, `${name} = `].join("\n"), after: "" };
    return { ...this.unwritten(object, key, usual), addition };
  }
}

export class GodotFile {
  readonly sections: Section[] = [];
  private readonly byId = new Map<string, Section>();

  /** It throws `Malformed`. */
  constructor(readonly source: Source) {
    const { text } = source;
    let section = new Section(this, "", 0);
    for (let at = pastBlank(text, 0); at < text.length; at = pastBlank(text, at)) {
      if (text[at] !== "[") {
        at = this.assignment(section.properties, KEY, at);
        continue;
      }
      const start = pastBlank(text, at + 1);
      at = past(NAME, text, start);
      section = new Section(this, text.slice(start, at), start);
      for (at = pastBlank(text, at); text[at] !== "]"; at = pastBlank(text, at))
        at = this.assignment(section.attributes, NAME, at);
      at++;
      this.sections.push(section);
      if (section.tag !== "node") this.byId.set(`${section.tag} ${section.id}`, section);
    }
    if (!this.sections.length) this.sections.push(section);
  }

  get path(): string {
    return this.source.file;
  }

  all(tag: string): Section[] {
    return this.sections.filter((section) => section.tag === tag);
  }

  /** An empty one where the file has none. */
  section(tag: string): Section {
    return this.byId.get(`${tag} ${tag}`) ?? new Section(this, tag, 0);
  }

  /** The `ext_resource` or `sub_resource` that one of this file's values names. */
  referred(value: Variant): Section | undefined {
    const tag = value.type === "ExtResource" ? "ext_resource" : value.type === "SubResource" ? "sub_resource" : null;
    const [id] = tag ? value.items : [];
    return id && this.byId.get(`${tag} ${id.text ?? id.raw}`);
  }

  private assignment(into: Map<string, Variant>, name: RegExp, start: number): number {
    const { source } = this;
    const { text } = source;
    const quoted = text[start] === '"';
    const end = quoted ? pastValue(text, start) : past(name, text, start);
    const equals = pastBlank(text, end);
    if (text[equals] !== "=") throw new Malformed(start, 'an "=" or a "]" is missing');
    const from = pastBlank(text, equals + 1);
    const value = new Variant(source, from, pastValue(text, from));
    into.set(quoted ? (new Variant(source, start, end).text ?? "") : text.slice(start, end).replace(/\s/g, ""), value);
    return value.end;
  }
}
