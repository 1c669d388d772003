import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { PACKAGE_ROOT } from "../../cli/files/package-root.ts";
import { InputError } from "../../core/errors.ts";
import { findChromium } from "../scripts/find-chromium.js";

export const BIN = join(PACKAGE_ROOT, "bin", "gaitbench.js");

export async function withBrowser<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
  const executablePath = findChromium();
  if (!executablePath) throw new InputError("No Chromium was found. Set GAITBENCH_CHROMIUM.");
  const browser = await chromium.launch({ executablePath });
  return work(browser).finally(() => browser.close());
}

/** Runs `gaitbench open` for as long as `work` takes. */
export async function withWorkbench<T>(
  path: string | undefined,
  env: NodeJS.ProcessEnv,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const args = [BIN, "open", "--no-open", "--port", "0", ...(path ? [path] : [])];
  const server = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(server, "close");
  try {
    const failed = closed.then(() => Promise.reject(new InputError("The workbench did not start.")));
    const [address] = await Promise.race([once(server.stdout, "data"), failed]);
    return await work(String(address).trim());
  } finally {
    server.kill();
    await closed;
  }
}
