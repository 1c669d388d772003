import type { Browser, Page } from "playwright-core";
import { median } from "../../math/numbers.ts";
import { withBrowser, withWorkbench } from "./workbench.ts";

/** In the order of the visit, each with what shows its answer. */
const ANSWERS = { Clips: ".gb-lead", Tune: ".gb-slide-table tbody td", Overview: ".gb-answer" };

/** Notes the end of the first frame that has a page's answer. As text, since tsx adds helpers to a function's source. */
const WATCH = `{
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (window.answeredAt = Date.now());
  const answers = ${JSON.stringify(ANSWERS)};
  const frame = new ResizeObserver(() => (frame.disconnect(), port2.postMessage(null)));
  const change = new MutationObserver(() => {
    const answer = document.querySelector(answers[document.title.split(" ")[0]] ?? ":not(*)");
    if (answer) change.disconnect(), frame.observe(answer);
  });
  change.observe(document, { childList: true, subtree: true });
}`;

/**
 * Median milliseconds from starting `open` to the Overview's painted answer, and from a click in the navigation to the
 * next page's. Each round has a browser profile with nothing cached. The first only fills Gaitbench's own cache.
 */
export function pageWaits(
  path: string | undefined,
  env: NodeJS.ProcessEnv,
  rounds: number,
): Promise<Record<"open" | keyof typeof ANSWERS, number>> {
  return withBrowser(async (browser) => {
    const visits: number[][] = [];
    for (let round = 0; round <= rounds; round++) visits.push(await visit(browser, path, env));
    const [open, Clips, Tune, Overview] = visits[0].map((_, i) => median(visits.slice(1).map((times) => times[i])));
    return { open, Clips, Tune, Overview };
  });
}

async function visit(browser: Browser, path: string | undefined, env: NodeJS.ProcessEnv): Promise<number[]> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(WATCH);
  const started = Date.now();
  return withWorkbench(path, env, async (url) => {
    await page.goto(url, { waitUntil: "commit" });
    const times = [(await answeredAt(page, started)) - started];
    for (const name of Object.keys(ANSWERS)) {
      // As a user leaves a page: with its stage playing.
      await page.waitForSelector(".gb-stage[data-ready]");
      await page.waitForTimeout(1500);
      const clicked = await page.evaluate<number>(
        `[...document.querySelectorAll(".gb-nav a")].find((a) => a.text === "${name}").click(), Date.now()`,
      );
      times.push((await answeredAt(page, clicked)) - clicked);
    }
    return times;
  }).finally(() => page.close());
}

async function answeredAt(page: Page, after: number): Promise<number> {
  const time = await page.waitForFunction(`window.answeredAt > ${after} && answeredAt`, null, { polling: 250 });
  return (await time.jsonValue()) as number;
}
