/** Numbers the repeats: a, a 2, a 3. */
export function distinct(names: readonly string[], separator = " "): string[] {
  const used = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name) => {
    let [unique, count] = [name, counts.get(name) ?? 1];
    while (used.has(unique)) unique = name + separator + ++count;
    counts.set(name, count);
    used.add(unique);
    return unique;
  });
}
