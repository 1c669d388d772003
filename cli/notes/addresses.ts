import { posix } from "node:path";
import { hash } from "../cache/hash.ts";

export const isNote = (name: string): boolean => /\.md$/i.test(name);

/**
 * Where each file of notes/ goes in the site. An address is plain ASCII, which the server's guard and any host accept.
 * It has one dot and no brackets, so Framework can take it neither for a data loader (`table.csv.js`) nor for a route.
 */
export function addressesOf(names: readonly string[]): Map<string, string> {
  const addresses = new Map<string, string>();
  const taken = new Set(["", "files"]);
  for (const name of names) {
    const extension = posix.extname(name);
    const slug = slugOf(name.slice(0, name.length - extension.length));
    const unique = [slug, hash(name.normalize("NFC")).slice(0, 8)].filter(Boolean).join("-");
    if (isNote(name)) {
      // A name in another script would leave only its digits, or its folder.
      const page = taken.has(slug) || /[^\p{ASCII}\p{M}]/u.test(name.normalize("NFKD")) ? unique : slug;
      taken.add(page);
      addresses.set(name, `/notes/${page}.md`);
    } else addresses.set(name, `/notes/files/${unique}.${slugOf(extension) || "bin"}`);
  }
  return addresses;
}

function slugOf(text: string): string {
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (letters.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 80);
}
