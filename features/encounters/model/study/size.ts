/** A study's hours. They stand alone, so that the command line's help need not load the rest. */
export const DEFAULT_HOURS = 300;
export const MOST_HOURS = 100_000;
