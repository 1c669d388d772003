import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Text as editors save it: UTF-8 with or without a byte order mark, or UTF-16 with one. Other bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
