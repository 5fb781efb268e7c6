// The page's side of a worker. A page from a disk shares no memory with it, so the only way to stop its work is to
// end it. The next question starts another.
import { refusalIn, type Progress } from "../app/api";
import { cancelledByUser } from "../views/useAnswer";
import type { Answer, Question, Reply, Start } from "./protocol";

/** The script of worker.ts, from web/build.mjs. */
declare const WORKER: string;
const workerAddress = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

interface Task {
  question: Question;
  resolve: (answer: Answer) => void;
  reject: (error: Error) => void;
  startedAt?: number;
  abandonedAt?: number;
}

export class Engine {
  progress: Progress | null = null;
  private worker?: Worker;
  /** The first is running. */
  private tasks: Task[] = [];
  /** The milliseconds that this worker has spent on reading files, and that another would spend again. */
  private readingTime = 0;

  constructor(private readonly start: Start) {}

  ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const task = { question, resolve, reject };
      signal?.addEventListener("abort", () => this.abandon(task, signal.reason === cancelledByUser));
      if (this.tasks.push(task) === 1) this.runFirst();
    });
  }

  /** Null removes the file. */
  setFile(name: string, file: Blob | null): void {
    this.close();
    this.start.files.set(name, file);
  }

  close(): void {
    for (const task of this.tasks.splice(0)) task.reject(new Error("The files have changed meanwhile."));
    this.endWorker();
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.progress = null;
    this.readingTime = 0;
  }

  private runFirst(): void {
    const [task] = this.tasks;
    this.progress = null;
    if (!task) return;
    if (!this.worker) {
      const worker = (this.worker = new Worker(workerAddress));
      const receive = (reply: Reply): void => (this.worker === worker ? this.receive(reply) : undefined);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
      worker.onerror = () => receive({ breakdown: "This browser does not let the page start its engine." });
      worker.postMessage(this.start);
    }
    task.startedAt = performance.now();
    this.worker.postMessage(task.question);
  }

  private receive(reply: Reply): void {
    const [task] = this.tasks;
    if (!task) return;
    if ("progress" in reply) {
      this.progress = reply.progress;
      if (reply.progress.file)
        this.readingTime = Math.max(this.readingTime, performance.now() - (task.startedAt ?? 0));
      return;
    }
    if ("answer" in reply) task.resolve(reply);
    else task.reject("refusal" in reply ? refusalIn(reply.refusal) : new Error(reply.breakdown));
    if ("breakdown" in reply) this.endWorker();
    this.tasks.shift();
    this.runFirst();
  }

  private abandon(task: Task, atOnce: boolean): void {
    task.reject(new Error("You cancelled this."));
    task.abandonedAt = performance.now();
    this.tasks = this.tasks.filter((each, place) => each !== task || place === 0);
    const [running] = this.tasks;
    // Pages ask `inspect` in the background, and it reads all files, so the user's work may be waiting for it.
    const isInspect = ({ question }: Task): boolean =>
      question.kind === "command" && question.command === "inspect";
    if (atOnce) for (const each of this.tasks.filter(isInspect)) this.abandon(each, false);
    if (running) this.stopIfAbandoned(running, atOnce);
  }

  /** Work that nobody waits for may go on for as long as it would take to read the files again. */
  private stopIfAbandoned(task: Task, atOnce = false): void {
    const glance = 500;
    if (task !== this.tasks[0] || task.abandonedAt === undefined) return;
    if (!atOnce && performance.now() < task.abandonedAt + glance + this.readingTime) {
      setTimeout(() => this.stopIfAbandoned(task), glance);
      return;
    }
    this.endWorker();
    this.tasks.shift();
    this.runFirst();
  }
}
