// What the page and its worker say to each other. The questions go on to src/front/browser/engine.cpp.
import type { Progress } from "../app/api";

export type Question =
  | { kind: "catalog" | "files" | "configs" }
  | { kind: "command"; command: string; call: object }
  /** Adds to the history of that name, which is empty if it is new. */
  | { kind: "history"; command: string; call: object; name: string };

/** A worker has the same files all its life. */
export interface Start {
  module: WebAssembly.Module;
  withSample: boolean;
  /** By name. Null takes a file of the sample away. */
  files: Map<string, Blob | null>;
}

export interface Answer {
  answer: Blob;
  history?: Blob;
}

export type Reply =
  | Answer
  | { progress: Progress }
  /** The engine's JSON. */
  | { refusal: string }
  /** For the user. The worker is of no use after this. */
  | { breakdown: string };

export const lackOfMemory =
  "The browser has too little memory for this. Give it fewer files or a shorter period, or use the basiscope program for Windows or Linux, which has no such limit.";
