export type Content = string | Uint8Array;

/**
 * A file that users are meant to edit, such as a scene or a controller script. A later export leaves an edited one
 * alone, so it must hold nothing that tuning changes.
 */
export interface Template {
  template: Content;
}

/** The files of one export, by their paths within its folder, with forward slashes. */
export type OutputFiles = Record<string, Content | Template>;

export const isTemplate = (file: Content | Template): file is Template =>
  typeof file === "object" && "template" in file;

export const contentOf = (file: Content | Template): Content => (isTemplate(file) ? file.template : file);

/** A name that any file system takes, from one that came out of a user's file. */
export function fileStem(name: string): string {
  const stem = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, "_").replace(/^[. ]+|[. ]+$/g, "");
  return /^(con|prn|aux|nul|com\d|lpt\d|)$/i.test(stem) ? `_${stem}` : stem;
}
