export type MeasurementList = [key: string, value: unknown][];

/**
 * What has been worked out about stored files, such as their clips' measurements. A key names all that its value
 * depends on, so a measurement never goes stale: it only stops being asked for.
 */
export class MeasurementCache {
  private readonly values: Map<string, unknown>;
  private readonly used = new Set<string>();
  /** Whether any measurement is new since the start. */
  grown = false;

  constructor(list: MeasurementList = []) {
    this.values = new Map(list);
  }

  get<T>(key: string): T | undefined {
    const value = this.values.get(key);
    if (value !== undefined) this.used.add(key);
    return value as T | undefined;
  }

  add(list: MeasurementList): void {
    for (const [key, value] of list) {
      this.values.set(key, value);
      this.used.add(key);
      this.grown = true;
    }
  }

  /** With a null key, as for a file that is not stored, nothing is cached. */
  remember<T>(key: string | null, compute: () => T): T {
    if (key === null) return compute();
    if (!this.values.has(key)) this.add([[key, compute()]]);
    return this.get(key) as T;
  }

  /** The measurements worth keeping: those that have been asked for or added. */
  list(): MeasurementList {
    return [...this.used].map((key) => [key, this.values.get(key)]);
  }
}
