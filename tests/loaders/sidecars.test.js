import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { diskFolder } from "../../cli/files/disk-folder.ts";
import { locate } from "../../cli/files/locate.ts";
import { sidecarsOf } from "../../loaders/scene/sidecars.ts";
import { tempFolder } from "../support/temp.js";
import { asciiFbx } from "./build-fbx.js";
import { glb, gltf, PNG, textured } from "./build-gltf.js";
import { memoryFolder, read, refusalOf } from "./read.js";

const textOf = (bytes) => bytes && Buffer.from(bytes).toString();

test.each([
  ["skin.png", "hero/skin.png"],
  ["..\\shared\\skin.png", "shared/skin.png"],
  ["./my%20maps/100%25.png", "hero/my maps/100%.png"],
  ["my maps/100%.png", "hero/my maps/100%.png"],
  ["D:\\Art\\Final\\SKIN.png", "hero/skin.png"],
  ["/Users/artist/pe\u0301au.png", "shared/péau.png"],
  ["other.png", null],
])("%s leads to %s", async (reference, expected) => {
  const paths = ["shared/skin.png", "shared/péau.png", "hero/skin.png", "hero/my maps/100%.png"];
  const folder = memoryFolder(Object.fromEntries(paths.map((path) => [path, path])));
  expect(textOf(await sidecarsOf("hero/hero.fbx", folder)(reference))).toBe(expected);
});

describe("a file outside the project is never read", () => {
  const top = tempFolder({ "project/inside.bin": "inside", "project-2/secret.bin": "secret" });
  const [root, outside] = [join(top, "project"), join(top, "project-2")];
  const secret = join(outside, "secret.bin");
  const sidecars = sidecarsOf("model.gltf", diskFolder(locate(root)));

  test.each([
    ["..", "../project-2/secret.bin"],
    ["backslashes", "..\\project-2\\secret.bin"],
    ["escapes", "%2e%2e%2fproject-2%2fsecret.bin"],
    ["a detour", "a/../../project-2/secret.bin"],
    ["an absolute path", secret],
    ["a file URL", pathToFileURL(secret).href],
    ["a NUL", "inside.bin\0/../../project-2/secret.bin"],
  ])("by %s", async (_, reference) => {
    expect(await sidecars(reference)).toBeNull();
  });

  // Windows lets only administrators make links to files.
  test.skipIf(process.platform === "win32")("by a link, though a link within it is followed", async () => {
    symlinkSync(secret, join(root, "file-link.bin"));
    symlinkSync(outside, join(root, "folder-link"));
    symlinkSync(join(root, "inside.bin"), join(root, "alias.bin"));
    const linked = sidecarsOf("model.gltf", diskFolder(locate(root)));
    const found = await Promise.all(["file-link.bin", "folder-link/secret.bin", "secret.bin", "alias.bin"].map(linked));
    expect(found.map(textOf)).toEqual([null, null, null, "inside"]);
  });
});

test("no reader asks a server for a buffer or a texture", async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(PNG);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    const url = `http://127.0.0.1:${server.address().port}/skin.png`;
    expect(await refusalOf(gltf({ uri: url }))).toMatch(/missing from the project/);
    for (const model of [glb(textured(url)), asciiFbx({ texture: { path: url } })])
      expect((await read(model)).notices).toEqual([expect.stringMatching(/not in the project/)]);
    expect(requests).toEqual([]);
  } finally {
    server.close();
  }
});

test("files are read whatever their letter case, script or extension", async () => {
  const walk = readFileSync(join(locate().root, "clips/walk.glb"));
  const names = ["Knight@Walking (1).GLB", "Ходьба/歩く 🚶.Glb", "really a glb.FBX"];
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, walk])));
  const { bake } = await openProject(locate(folder));
  expect([bake.files.map(({ file }) => file), bake.problems]).toEqual([names.toSorted(), []]);
});
