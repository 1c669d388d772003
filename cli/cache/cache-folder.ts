import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** Where Gaitbench keeps what it can make again. The folder may not exist yet. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  // The XDG specification says to ignore a relative path.
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "gaitbench");
  if (process.platform === "win32")
    return join(LOCALAPPDATA || join(homedir(), "AppData", "Local"), "gaitbench", "Cache");
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches", "gaitbench");
  return join(homedir(), ".cache", "gaitbench");
}
