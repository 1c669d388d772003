/** Every bundle lies in one folder, where src/components/x.worker.ts is x.worker.js. */
export const workerScript = (name: string): string => new URL(`${name}.worker.js`, import.meta.url).href;
