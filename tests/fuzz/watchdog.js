// Ends its process when one input takes too long or too much memory. It goes by CPU time, so a busy machine is no fault.

import { writeSync } from "node:fs";
import { workerData as progress } from "node:worker_threads";

const MOST = { seconds: 4, megabytes: 1024 };

setInterval(() => {
  const { user, system } = process.cpuUsage();
  const [now, [round, since, start]] = [(user + system) / 1e6, progress];
  const fault =
    (now - since > MOST.seconds && `it took over ${MOST.seconds} s`) ||
    (process.memoryUsage.rss() > MOST.megabytes * 2 ** 20 && `it took over ${MOST.megabytes} MB`);
  if (!fault || Number.isNaN(round)) return;
  writeSync(1, `${JSON.stringify({ round, spent: now - start, fault })}\n`);
  process.kill(process.pid, "SIGKILL");
}, 100);
