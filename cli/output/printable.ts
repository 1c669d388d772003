/** Names come from other people's files, and a control character in one could drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** Says a line on stderr. */
export const tell = (line: string): void => console.error(printable(line));

/** A path as it is typed in a command that a message suggests. */
export const typedPath = (path: string): string => (/^[\w./:\\-]+$/.test(path) ? path : `"${path}"`);
