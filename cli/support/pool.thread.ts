import { parentPort, workerData } from "node:worker_threads";
import { SERVERS } from "./with-pool.ts";

const { server } = await SERVERS[workerData as keyof typeof SERVERS]();

parentPort?.on(
  "message",
  server((reply) => parentPort?.postMessage(reply)),
);
