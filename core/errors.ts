/** Something wrong with what the user gave us. Its message is shown as it stands, with no stack. */
export class InputError extends Error {}

/** A call that cannot be carried out as written: a bad flag, key or path. The CLI exits with status 2. */
export class UsageError extends InputError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What `work` gives, or undefined if it throws: for a failure whose cause makes no difference. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const succeeds = (work: () => unknown): boolean => attempt(() => [work()]) !== undefined;
