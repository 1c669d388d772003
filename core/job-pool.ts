import { InputError, messageOf } from "./errors.ts";
import { spread } from "./spread.ts";

/** Methods that each take plain data, and a way to tell the fraction done, and give plain data. */
export type Jobs<Self> = { [Name in keyof Self]: (job: never, progress: (fraction: number) => void) => unknown };

export type ResultOf<Own extends Jobs<Own>, Name extends keyof Own> = Awaited<ReturnType<Own[Name]>>;

export type JobRequest = { setup: unknown } | { name: string; job: unknown };
export type JobReply = { fraction: number } | { result: unknown } | { error: string; fatal?: boolean };

/** A worker's side: given the way to reply, it gives the function that handles requests. */
export type JobServer = (reply: (message: JobReply) => void) => (request: JobRequest) => void;

/** A web worker or a Node thread that runs a `JobServer`. */
export interface JobWorker {
  send(request: JobRequest): void;
  end(): void;
}

export type StartWorker = (receive: (reply: JobReply) => void) => JobWorker;

interface Task {
  name: string;
  job: unknown;
  /** Whether it is worth the cost of a new worker to stop it. Any other is left to finish unheard. */
  long: boolean;
  receive(reply: JobReply): void;
}

interface Asking {
  signal?: AbortSignal;
  /** A job that tells its progress is taken to be a long one. */
  progress?: (fraction: number) => void;
}

/** `open` makes the jobs from the pool's `setup`, once in each worker. */
export function jobServer<Setup, Own extends Jobs<Own>>(open: (setup: Setup) => Own | Promise<Own>): JobServer {
  return (reply) => {
    let jobs: Promise<Own>;
    return (request) => {
      if ("setup" in request) jobs = Promise.resolve(request.setup as Setup).then(open);
      else
        jobs
          .then((own) => own[request.name as keyof Own](request.job as never, (fraction) => reply({ fraction })))
          .then((result) => reply({ result }))
          .catch((error) => reply({ error: messageOf(error) }));
    };
  };
}

/** Does jobs in the order asked, on up to `size` workers, which start as they are needed. */
export class JobPool<Own extends Jobs<Own>> {
  private queue: Task[] = [];
  /** Each worker, with the task that it is on. */
  private readonly workers = new Map<JobWorker, Task | null>();

  constructor(
    private readonly setup: unknown,
    private readonly start: StartWorker,
    readonly size: number,
  ) {}

  /** Rejects with the signal's reason as soon as that aborts. */
  ask<Name extends keyof Own & string>(
    name: Name,
    job: Parameters<Own[Name]>[0],
    { signal, progress }: Asking = {},
  ): Promise<ResultOf<Own, Name>> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => {
        this.drop(task);
        reject(signal?.reason);
      };
      const receive = (reply: JobReply): void => {
        if ("fraction" in reply) progress?.(reply.fraction);
        else if ("error" in reply) reject(new InputError(reply.error));
        else resolve(reply.result as ResultOf<Own, Name>);
        if (!("fraction" in reply)) signal?.removeEventListener("abort", abort);
      };
      const task: Task = { name, job, long: progress !== undefined, receive };
      signal?.addEventListener("abort", abort);
      this.queue.push(task);
      this.dispatch();
    });
  }

  /** `onTurn` is told of each job as it starts, with the count of those finished. `failed` answers for one that fails. */
  askAll<Name extends keyof Own & string, Job extends Parameters<Own[Name]>[0]>(
    name: Name,
    jobs: readonly Job[],
    onTurn: (job: Job, done: number) => void,
    failed: (job: Job, error: unknown) => ResultOf<Own, Name>,
  ): Promise<ResultOf<Own, Name>[]> {
    return spread(jobs, this.size, (job, done) => {
      onTurn(job, done);
      return this.ask(name, job).catch((error) => failed(job, error));
    });
  }

  /** Whatever is unfinished is never answered. */
  close(): void {
    this.queue = [];
    for (const worker of this.workers.keys()) this.dismiss(worker);
  }

  private dispatch(): void {
    while (this.queue.length > 0) {
      const idle = [...this.workers].find(([, task]) => task === null)?.[0];
      const worker = idle ?? (this.workers.size < this.size ? this.hire() : null);
      if (!worker) return;
      const task = this.queue.shift() as Task;
      this.workers.set(worker, task);
      worker.send({ name: task.name, job: task.job });
    }
  }

  private hire(): JobWorker {
    const worker = this.start((reply) => {
      if (!this.workers.has(worker)) return;
      this.workers.get(worker)?.receive(reply);
      if ("fraction" in reply) return;
      if ("error" in reply && reply.fatal) this.dismiss(worker);
      else this.workers.set(worker, null);
      this.dispatch();
    });
    worker.send({ setup: this.setup });
    return worker;
  }

  private drop(task: Task): void {
    this.queue = this.queue.filter((each) => each !== task);
    for (const [worker, running] of this.workers) if (running === task && task.long) this.dismiss(worker);
    queueMicrotask(() => this.dispatch());
  }

  private dismiss(worker: JobWorker): void {
    worker.end();
    this.workers.delete(worker);
  }
}
