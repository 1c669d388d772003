/** Every bundle lies in one folder, where src/components/x.worker.ts is x.worker.js. */
const script = (name: string): string => new URL(`${name}.worker.js`, import.meta.url).href;

export const WORKERS = {
  bake: script("bake"),
  encounters: script("encounters"),
  hits: script("hits"),
  lab: script("lab"),
  measure: script("measure"),
  poke: script("poke"),
};
