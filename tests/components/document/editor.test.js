import { beforeAll, describe, expect, test } from "vitest";
import { openProject } from "../../../cli/baking/open-project.ts";
import { locate } from "../../../cli/files/locate.ts";
import { describeEdit } from "../../../components/document/describe.ts";
import { draftOf } from "../../../components/document/draft.ts";
import { Editor } from "../../../components/document/editor.ts";
import { seededRandom } from "../../../math/random.ts";
import { changesBetween } from "../../../project/file/changes.ts";
import { applyEdits } from "../../../project/file/edit.ts";
import { parseProject } from "../../../project/file/parse.ts";
import { buildLibrary } from "../../../project/library/library.ts";

const TEXT = `{
  // ours
  "version": 2,
  "encounters": {},
  "characters": { "Pip": { "tuning": { "jump.boost": 1 /* felt right */ }, "presets": { "plain": {} } } }
}
`;
const LIZARD = "creatures/lizard.json";
const WALK = ["files", "clips/walk.glb", "clips", "walk"];
const pip = (...path) => ["characters", "Pip", ...path];
const plain = (value) => JSON.parse(JSON.stringify(value));

let bake;
beforeAll(async () => {
  ({ bake } = await openProject(locate()));
});

/** An editor on the demo, in which the lizard is there only while it is among the added files. */
function open(text = TEXT, continues = () => false) {
  const characters = () => {
    const { project, added } = editor.draft.value;
    const files = bake.files.filter(({ file }) => !file.startsWith("creatures/") || file in added);
    return buildLibrary({ ...bake, files }, project, "demo").characters;
  };
  const editor = new Editor({ characters, hides: () => false, continues });
  editor.draft.value = draftOf(parseProject(text).project);
  return editor;
}

const documentOf = ({ project, added }) => plain({ project: project.value, added: added.value });
const saved = (editor, text) => applyEdits(text, changesBetween(editor.saved.value, editor.project.value));

/** One edit of each kind. A quarter of them take the value out. */
function kinds(random) {
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const number = () => pick(0.25, 0.5, 0.75, 1);
  const set = (path, value) => (editor) => editor.edit([[path(), random() < 0.25 ? undefined : value()]]);
  const name = () => pick("a", "b", "constructor", "presets", 'x"y');
  return {
    parameter: set(() => ["characters", pick("Pip", "lizard"), "tuning", pick("jump.boost", "turn.time")], number),
    threshold: set(
      () => pip("tuning", "measure.contactHeight"),
      () => number() / 10,
    ),
    role: set(
      () => pip("roles", pick("walk", "idle")),
      () => pick(null, "run", "clips/walk.glb#a"),
    ),
    unit: set(() => ["files", pick("Pip.glb", LIZARD), "rig", "metresPerUnit"], number),
    bones: set(
      () => ["files", "clips/run.glb", "rig"],
      () => ({ hips: name(), legs: { left: { lower: name(), toe: null } } }),
    ),
    loop: set(
      () => [...WALK, "loop"],
      () => pick(true, false),
    ),
    range: set(
      () => [...WALK, "ranges", name()],
      () => ({ from: 0, to: number(), ...pick({}, { loop: true }) }),
    ),
    mute: set(
      () => ["mute", "foot-slide"],
      () => pick("all fine", { [name()]: "fine", "clips/walk.glb#a": "fine" }),
    ),
    preset: set(
      () => pip("presets", name()),
      () => pick({}, { "turn.time": number() }, { "jump.boost": number(), "turn.time": number() }),
    ),
    course: set(
      () => ["courses", name()],
      () => ({ segments: [{ name: "go", duration_s: number(), input: [[30, 0, 1, 0, 0]] }] }),
    ),
    outfit: set(
      () => pip(...pick(["outfit"], ["outfits", name()])),
      () => ({ wear: { hat: pick(null, name()) } }),
    ),
    section: set(() => ["encounters", "explorer.curiosity"], number),
    files: (editor) => editor.edit([], pick({}, { [LIZARD]: name() })),
    revert: (editor) => editor.revert([pick(...editor.unsaved.value)?.path ?? []]),
    discard: (editor) => random() < 0.2 && editor.revert(),
  };
}

describe.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("random edits of every kind, seed %i", (seed) => {
  const edit = (editor, random, count) => {
    const all = Object.values(kinds(random));
    for (let i = 0; i < count; i++) all[(Math.floor(random() * 3) + i * 7) % all.length](editor);
  };

  test("undoing gives the first document, redoing the last, and saving then opening the same", () => {
    const random = seededRandom(seed);
    const editor = open(TEXT, () => random() < 0.3);
    const first = documentOf(editor);
    edit(editor, random, 60);
    const last = documentOf(editor);
    const steps = editor.draft.value.past.length;
    expect(steps).toBeGreaterThan(20);

    for (let i = 0; i < steps; i++) editor.undo();
    expect(documentOf(editor)).toEqual(first);
    expect(editor.unsaved.value).toEqual([]);
    for (let i = 0; i < steps; i++) editor.redo();
    expect(documentOf(editor)).toEqual(last);

    const text = saved(editor, TEXT);
    expect(documentOf(open(text)).project).toEqual(last.project);
    expect(text).toContain("// ours");
    editor.receive(parseProject(text).project);
    expect(editor.unsaved.value).toEqual([]);
    for (let i = 0; i < steps; i++) editor.undo();
    const undone = parseProject(saved(editor, text)).project;
    expect(changesBetween(first.project, undone)).toEqual([]);
  });

  test("after another tab's save, each of this tab's changes is still there or is a conflict", () => {
    const [mine, theirs] = [open(), open()];
    edit(mine, seededRandom(seed), 12);
    edit(theirs, seededRandom(seed + 100), 12);
    const [own, other] = [mine.unsaved.value, theirs.unsaved.value];
    const text = saved(theirs, TEXT);
    mine.receive(parseProject(text).project);
    const overlaps = (a, b) => a.path.slice(0, b.path.length).every((key, i) => key === b.path[i]);
    for (const path of mine.draft.value.conflicts)
      expect([own, other].map((edits) => edits.some((each) => overlaps(each, { path })))).toEqual([true, true]);
    const result = changesBetween(parseProject(TEXT).project, parseProject(saved(mine, text)).project);
    const undisputed = other.filter((each) => !own.some((rival) => overlaps(each, rival)));
    for (const { path, value } of [...own, ...undisputed])
      expect(result.find((each) => `${each.path}` === `${path}`)?.value).toEqual(value);
  });
});

test("a drag is one step, and one that ends where it began is none", () => {
  let dragging = false;
  const editor = open(TEXT, () => dragging);
  const drag = (...values) => {
    for (const [i, value] of values.entries()) {
      dragging = i > 0;
      editor.edit([[pip("tuning", "jump.boost"), value]]);
    }
  };
  drag(1.1, 1.2, 1.3);
  drag(1.4, 1.3, 1.5);
  drag(2, 1.5);
  expect(editor.draft.value.past.map(({ edits }) => edits.find(({ path }) => path[2] === "tuning").value)).toEqual([
    1.3, 1.5,
  ]);
});

test("a value that both changed is a conflict until the user chooses", () => {
  const editor = open();
  const [boost, turn] = [pip("tuning", "jump.boost"), pip("tuning", "turn.time")];
  editor.edit([
    [boost, 2],
    [turn, 0.3],
  ]);
  editor.receive(parseProject(TEXT.replace('"jump.boost": 1', '"jump.boost": 3, "turn.time": 0.4')).project);
  expect(editor.draft.value.conflicts).toEqual([boost, turn]);
  editor.insist(boost);
  editor.revert([turn]);
  expect(editor.draft.value.conflicts).toEqual([]);
  expect(editor.unsaved.value).toEqual([{ path: boost, was: 3, value: 2 }]);
});

test("a value that moves on while it is being saved is no conflict", () => {
  const editor = open();
  const boost = pip("tuning", "jump.boost");
  editor.edit([[boost, 2]]);
  const [written, text] = [editor.unsaved.value, saved(editor, TEXT)];
  editor.edit([[boost, 3]]);
  editor.receive(parseProject(text).project, written);
  expect(editor.draft.value.conflicts).toEqual([]);
  expect(editor.unsaved.value).toEqual([{ path: boost, was: 2, value: 3 }]);
});

test("a range that is removed or reverted takes its role, its place in the blend, its budget and its mute along", () => {
  const range = [...WALK, "ranges", "half"];
  for (const remove of [(editor) => editor.edit([[range, undefined]]), (editor) => editor.revert([range])]) {
    const editor = open();
    editor.edit([[range, { from: 0, to: 0.5 }]]);
    editor.edit([
      [pip("roles"), { walk: "clips/walk.glb#half", idle: "half", run: "run" }],
      [pip("blend"), ["half", "run"]],
      [pip("budgets", "clips"), { half: { slide_mps: 1 } }],
      [["mute", "foot-slide"], { "clips/walk.glb#half": "fine", "clips/walk.glb": "fine" }],
    ]);
    const before = documentOf(editor);
    remove(editor);
    expect(editor.unsaved.value.map(({ path, value }) => [path.at(-1), value])).toEqual([
      ["run", "run"],
      ["blend", ["run"]],
      ["clips/walk.glb", "fine"],
    ]);
    editor.undo();
    expect(documentOf(editor)).toEqual(before);
  }
});

test("an added character that is removed takes its settings along", () => {
  const editor = open();
  editor.edit([], { [LIZARD]: "1" });
  editor.edit([
    [["characters", "lizard", "tuning", "turn.time"], 0.3],
    [["character"], "lizard"],
    [["files", LIZARD, "clips", "walk", "loop"], false],
    [["mute", "foot-slide", "lizard"], "fine"],
  ]);
  const before = documentOf(editor);
  editor.edit([], {});
  expect(documentOf(editor)).toEqual(documentOf(open()));
  editor.undo();
  expect(documentOf(editor)).toEqual(before);
});

test("a preset that is replaced keeps the comments inside it", () => {
  const text = '{ "characters": { "Pip": { "presets": { "a": { "turn.time": 1, /* why */ "jump.boost": 1 } } } } }';
  const editor = open(text);
  editor.edit([[pip("presets", "a"), { "jump.boost": 2 }]]);
  expect(saved(editor, text)).toContain('"a": { /* why */ "jump.boost": 2 }');
});

test.each([
  [pip("tuning", "turn.time"), undefined, 0.3, "Pip|Turn time|default|0.3 s"],
  [pip("roles", "walk"), "walk", null, "Pip|role walk|walk|none"],
  [["files", "a.fbx", "rig", "metresPerUnit"], undefined, 0.01, "a.fbx|metres per unit|not set|0.01"],
  [["files", "a.fbx", "rig", "legs", "left", "lower"], "Knee", "Head", "a.fbx|left lower|Knee|Head"],
  [[...WALK, "ranges", "myHalf"], undefined, { from: 0, to: 1 }, "clips/walk.glb|walk range myHalf|none|from 0, to 1"],
])("%j is put in words", (path, was, value, words) => {
  expect(Object.values(describeEdit({ path, was, value })).join("|")).toBe(words);
});
