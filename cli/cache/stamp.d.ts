/**
 * Text that changes whenever a file does, or a folder's list of entries, so that what is unchanged need not be read.
 * A copy can keep both its size and its modification time, but not its change time. null for a file that was changed
 * too recently for its times to tell.
 */
export function stampOf(path: string): string | null;
