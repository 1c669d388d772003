// Arithmetic on whole tracks. A typed array's `map` calls back for every sample, which takes many times as long.

export function difference(a: Float64Array, b: Float64Array): Float64Array {
  const values = new Float64Array(a.length);
  for (let i = 0; i < values.length; i++) values[i] = a[i] - b[i];
  return values;
}

export function minus(a: Float64Array, amount: number): Float64Array {
  const values = new Float64Array(a.length);
  for (let i = 0; i < values.length; i++) values[i] = a[i] - amount;
  return values;
}

export const negated = (values: Float64Array): Float64Array => difference(new Float64Array(values.length), values);

/** Per sample, the least of some tracks. */
export function lowestOf([first, ...others]: readonly Float64Array[]): Float64Array {
  const values = first.slice();
  for (const other of others) for (let i = 0; i < values.length; i++) values[i] = Math.min(values[i], other[i]);
  return values;
}
