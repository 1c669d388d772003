import { expect, test } from "vitest";
import { csharp, gdscript, MOVE, read } from "./read.js";

const GO = "velocity = dir * walk";

test.each([
  ["a loop with no end", csharp(`while (true) { } ${MOVE}`)],
  ["recursion with no end", csharp(`Again(); ${MOVE}`, "void Again() { Again(); }")],
  [
    "classes that derive from each other",
    { ...csharp(`new A().F(); ${MOVE}`), "A.cs": "class A : B {} class B : A {}" },
  ],
  ["a class that derives from itself", { ...csharp(`new A().F(); ${MOVE}`), "A.cs": "class A : A {}" }],
  ["a script that extends itself", gdscript(GO, 'extends "res://player.gd"')],
  ["constants that are each other", csharp(`var c = A; ${MOVE}`, "const float A = B; const float B = A;")],
  ["properties that are each other", csharp(`var c = A; ${MOVE}`, "float A => B; float B => A;")],
  ["a class that makes itself", { ...csharp(`new A(); ${MOVE}`), "A.cs": "class A { A a = new A(); A b = new A(); }" }],
  ["a formula that squares itself", gdscript(`var a = run + dir.x\nfor i in 64:\n\ta = a * a + a\n${GO}`)],
  ["a vast array", csharp(`var a = new float[2000000000]; a[1999999999] = 1; ${MOVE}`)],
  ["a list that holds itself", gdscript(`var a = []\na.append(a)\nprint({ a: a }, a == a, a in a)\n${GO}`)],
  ["a list that doubles", gdscript(`var a = []\nfor i in 64:\n\ta = [a, a]\nprint(a)\n${GO}`)],
  ["a text that doubles", gdscript(`var a = "%s%s"\nfor i in 64:\n\ta = str(a % [a, a], a) + a\n${GO}`)],
  ["the names of JavaScript's own", csharp(`constructor.constructor("throw 1")(); __proto__.x = toString(); ${MOVE}`)],
  ["calls that would do harm", gdscript(`OS.execute("false", [])\nget_tree().quit()\n${GO}`)],
])("%s is passed over", async (_, files) => {
  expect((await read(files)).speeds).toEqual({ walk: 2 });
  expect({}.x).toBeUndefined();
});

test.each([
  ["loops in loops", csharp(`${"for (;;) ".repeat(8)}{ } ${MOVE}`), "too much"],
  ["recursion that forks", gdscript(`f()\n${GO}`, "func f():\n\tf()\n\tf()"), "too much"],
  ["deep brackets in C#", csharp(`walk = ${"(\n".repeat(20_000)}1${")\n".repeat(20_000)};`), "could not be parsed"],
  [
    "deep brackets in GDScript",
    gdscript(`walk = ${"(\n".repeat(20_000)}1${")\n".repeat(20_000)}`),
    "could not be parsed",
  ],
  ["a huge script", csharp("walk = 1;\n".repeat(60_000)), "characters, over the limit of 500,000"],
  ["a huge line", gdscript(`var a = [${"2,".repeat(50_000)}]`), "in one line, over the limit of 10,000"],
  [
    "bytes that are no script",
    { "Player.cs": Buffer.from(Array.from({ length: 20_000 }, (_, i) => (i * i + 7 * (i >> 3)) % 251)) },
    "not UTF-8",
  ],
])("%s ends with a message", async (_, files, text) => {
  const { paces, messages } = await read(files);
  expect([paces, messages]).toMatchObject([[], [{ kind: "unsupported", text: expect.stringContaining(text) }]]);
});
