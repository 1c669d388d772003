export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** The text of the note that is being edited. */
export const source = (page) => page.getByLabel("The note's text");

/** Presses the "Add to a note" in `place`, and adds to a new note of that title, or else to the last. Leaves the dialog open. */
export async function addToNote(place, title) {
  await button(place, "Add to a note").first().press("Enter");
  const dialog = place.page().getByRole("dialog", { name: "Add to a note" });
  if (title) {
    await dialog.getByLabel("A new note").check();
    await dialog.getByLabel("Title").fill(title);
  }
  await button(dialog, "Add").click();
  await dialog.getByRole("link", { name: "Open the note" }).waitFor();
  return dialog;
}

/** What the cells that failed say. */
export const cellErrors = (page) => page.locator("main :is(.observablehq--error, .gb-alert):visible").allTextContents();

/** The cells of a table's rows. */
export const rowsOf = (table) =>
  table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
