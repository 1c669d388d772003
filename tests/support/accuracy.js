// The figures of docs/accuracy.md are tests' annotations, which `npm run accuracy` prints.

export const percent = (fraction, digits = 1) => `${(100 * fraction).toFixed(digits)}%`;

/** One row of a table, from its cells by their headings. A cell of several values is a list. */
export const figures = (cells) =>
  Object.entries(cells)
    .map(([heading, cell]) => `${heading} ${[cell].flat().join(" / ")}`)
    .join("; ");
