import { InputError, messageOf } from "../../core/errors.ts";

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "it is too large for that disk",
  EBUSY: "another program is using it",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is a file, not a folder",
  EEXIST: "a file is in the way",
  ENOENT: "it does not exist",
  ELOOP: "its links form a loop",
};

/** The code of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why a file operation failed, as a clause. Node's own messages hold absolute paths, which reports must not. */
export function causeOf(error: unknown): string {
  const code = codeOf(error);
  // Making folders recursively, Node reports a read-only disk as a missing path.
  if (code === "ENOENT" && (error as NodeJS.ErrnoException).syscall === "mkdir")
    return "its folder cannot be made, as the disk is read-only or missing";
  return code ? (CAUSES[code] ?? code) : messageOf(error);
}

export const changedMeanwhile = (file: string): InputError =>
  new InputError(`${file} changed while it was being read. Try again.`);

/** Why a file could not be read, as a sentence to follow its name. */
export const whyUnreadable = (error: unknown): string =>
  error instanceof InputError ? error.message : `It cannot be opened: ${causeOf(error)}.`;
