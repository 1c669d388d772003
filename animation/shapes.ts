/** Poses summed up as rows of `width` coordinates, laid end to end. */
export interface Shapes {
  values: Float64Array;
  width: number;
}

export const countOf = ({ values, width }: Shapes): number => values.length / width;

/** The rows from `from` up to but not including `to`. They share the memory. */
export function rowsOf({ values, width }: Shapes, from: number, to: number): Shapes {
  return { values: values.subarray(from * width, to * width), width };
}

/** The sum of the squared differences between two rows. */
export function squaresBetween({ values, width }: Shapes, a: number, b: number): number {
  let squares = 0;
  for (let i = 0; i < width; i++) squares += (values[a * width + i] - values[b * width + i]) ** 2;
  return squares;
}
