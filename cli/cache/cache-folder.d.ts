/** Where Gaitbench keeps what it can make again. The folder may not exist yet. */
export function cacheFolder(): string;
