import { type ChildProcess, fork } from "node:child_process";
import { rmSync } from "node:fs";
import { mkdtemp, realpath } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { built } from "../files/package-root.ts";
import { causeOf, codeOf } from "../files/system-error.ts";
import { printable } from "../output/printable.ts";
import { CALL_VARIABLE, type Call } from "../publish/call.ts";
import type { Reply, Request } from "./messages.ts";
import { fillStage } from "./stage.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LOG_LIMIT = 20_000;

type Tell = (message: string) => void;

export interface Framework {
  /** Where a build puts the site. */
  output: string;
  ask(request: Request): Promise<{ port?: number }>;
  /** Rejects if the process ends without being told to, and otherwise stays pending. */
  crashed: Promise<never>;
  /** Ends the process and removes the stage. */
  stop(): Promise<void>;
}

/**
 * Stages the pages in a temporary folder and starts Framework there. It gets a process of its own because it needs
 * the stage as its working directory from the first import on, and writes freely to stdout.
 */
export async function startFramework(call: Call, onBrokenNote: Tell = console.error): Promise<Framework> {
  const stage = await mkdtemp(join(tmpdir(), "gaitbench-stage-"))
    .then((path) => realpath(path))
    .catch(noRoom);
  const removeStage = () => rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
  let child: ChildProcess | undefined;
  let stopping = false;

  async function stop(): Promise<void> {
    stopping = true;
    // Windows cannot remove a folder while it is a process's working directory.
    if (child?.kill()) await new Promise((resolve) => child?.once("exit", resolve));
    removeStage();
  }
  process.once("exit", removeStage);
  for (const signal of SIGNALS)
    process.on(signal, () => stop().finally(() => process.exit(128 + constants.signals[signal])));

  await fillStage(stage, call).catch(noRoom);
  child = fork(built("child.js"), {
    cwd: stage,
    execArgv: [],
    env: { ...process.env, OBSERVABLE_TELEMETRY_DISABLE: "true", [CALL_VARIABLE]: JSON.stringify(call) },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  return { output: join(stage, "dist"), stop, ...converse(child, () => stopping, onBrokenNote) };
}

function noRoom(error: unknown): never {
  if (!codeOf(error)) throw error;
  throw new InputError(
    `Cannot build the pages in ${tmpdir()}: ${causeOf(error)}. Set TMPDIR, or TEMP on Windows, to a folder with 200 MB free.`,
  );
}

function converse(
  child: ChildProcess,
  stopping: () => boolean,
  onBrokenNote: Tell,
): Pick<Framework, "ask" | "crashed"> {
  let log = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    log = (log + text).slice(-LOG_LIMIT);
  });
  async function showLog(): Promise<void> {
    // The log comes through another pipe than the message that refers to it, and may lag.
    await new Promise((resolve) => setTimeout(resolve, 100));
    process.stderr.write(log);
    log = "";
  }

  const crashed = new Promise<never>((_, reject) => {
    child.on("error", (error) => stopping() || reject(error));
    child.on("exit", async (code, signal) => {
      if (stopping()) return;
      await showLog();
      reject(new InputError(`Observable Framework stopped unexpectedly (${signal ?? `status ${code}`}).`));
    });
  });
  crashed.catch(() => {});

  let answer: (reply: Extract<Reply, { type: "done" | "failed" }>) => void;
  child.on("message", (reply: Reply) => {
    if (reply.type === "trouble") void showLog();
    else if (reply.type === "broken-note") onBrokenNote(printable(`error: ${reply.message}`));
    else answer(reply);
  });

  async function ask(request: Request): Promise<{ port?: number }> {
    const answered = new Promise<Parameters<typeof answer>[0]>((resolve) => {
      answer = resolve;
    });
    child.send(request);
    const reply = await Promise.race([answered, crashed]);
    if (reply.type === "done") return reply;
    if (reply.expected) throw new InputError(reply.message);
    await showLog();
    throw new InputError(`The pages could not be built: ${reply.message}`);
  }
  return { ask, crashed };
}
