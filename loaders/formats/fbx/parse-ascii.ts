import { checkLimit } from "../../scene/limits.ts";
import { cutShort, damaged } from "../../scene/scene.ts";
import type { FbxRecord } from "./records.ts";

export function parseAscii(text: string): FbxRecord {
  const root: FbxRecord = { name: "", values: [], children: [] };
  const open = [root];
  let current = root;
  // A comment, a string, a record's name, a brace or a bare value. Commas and white space only separate them.
  const token = /;[^\r\n]*|"([^"]*)"|([^\s,{}:;"]+)(:?)|([{}])/g;
  for (const [, string, word, colon, brace] of text.matchAll(token)) {
    if (colon) {
      current = { name: word, values: [], children: [] };
      open[open.length - 1].children.push(current);
    } else if (brace === "{") checkLimit("depth", open.push(current));
    else if (brace === "}") {
      if (open.length === 1) throw damaged("it closes more sections than it opens");
      open.pop();
    } else if (string !== undefined) current.values.push(string.replaceAll("&quot;", '"'));
    else if (word !== undefined) current.values.push(Number.isNaN(Number(word)) ? word : Number(word));
  }
  if (open.length > 1) throw cutShort(`it ends inside its ${open[1].name.slice(0, 30)} section`);
  return root;
}
