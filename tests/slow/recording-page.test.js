import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { loadCharacter } from "../support/characters.js";
import { startOpen } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";
import { OUTING, traced } from "../support/trace.js";

let browser, server, trace;

beforeAll(async () => {
  const hostile = OUTING.segments.map((each) => ({ ...each, name: each.name.replace("stop", "<img src=x>") }));
  const settings = { "blend.clock": "time", "move.runSpeed": 3 };
  trace = traced((await loadCharacter()).moveset(), settings, { ...OUTING, segments: hostile });
  [browser, server] = await Promise.all([launchBrowser(), startOpen([tempFolder()])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

async function drop(page, name, text) {
  await page.getByRole("button", { name: "Add files…" }).waitFor();
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    },
    [name, text],
  );
}

test("a recording that is dropped on a page with no project shows its segments and footprints", async () => {
  const page = await openPage(browser, server.url, { webgl: false });
  await drop(page, "run.csv", trace.csv);
  const dialog = page.getByRole("dialog", { name: "Recording" });
  await dialog.getByText("=run:").waitFor();
  const column = (label) => dialog.locator(`td[data-column="${label}"]`).allTextContents();
  expect(await column("Move")).toEqual(["stand", "walk", "=run", "<img src=x>"]);
  expect(await column("Slide")).toEqual(trace.results.map(({ slide_mps }) => slide_mps.toFixed(2)));
  const prints = dialog.locator('[aria-description="footprints"]');
  const smeared = () =>
    prints.evaluate(({ children }) => [...children].reduce((sum, each) => sum + each.getTotalLength(), 0));
  await expect.poll(smeared).toBeGreaterThan(50);

  await dialog.getByRole("cell", { name: "stand" }).click();
  await dialog.getByText("No foot slides.").waitFor();
  expect(await smeared()).toBeLessThan(2);
  await dialog.locator(".gb-recording-charts > :last-child").click({ position: { x: 300, y: 60 } });
  await dialog.getByText("walk:").waitFor();

  await drop(page, "sales.csv", "month,total\n1,2\n");
  expect(await dialog.getByRole("alert").textContent()).toMatch(
    /sales.csv cannot be read as a recording. It has no header/,
  );
  await dialog.getByRole("combobox").selectOption("run.csv");
  await dialog.getByText("walk:").waitFor();
  await dialog.getByRole("button", { name: "Close" }).click();
  await dialog.waitFor({ state: "detached" });

  await page
    .getByLabel("Clip files")
    .setInputFiles({ name: "again.csv", mimeType: "text/csv", buffer: Buffer.from(trace.csv) });
  await dialog.getByText("=run:").waitFor();
});
