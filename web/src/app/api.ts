// What the pages may ask of the engine, as src/app/session defines it.
import type { PageLink, Report, Table, Unit } from "../report";
import { withLabel } from "./parts/typed";

export type Options = Record<string, string | string[] | boolean>;

export interface Call {
  command: string;
  workspace?: string;
  words?: string[];
  options?: Options;
  files?: { name: string; text: string }[];
}

export interface CalcInput {
  key: string;
  label: string;
  unit: Unit;
  help: string;
  usual: string;
  least: number;
  most: number;
  whole: boolean;
  /** With segments, it is the sum of theirs. */
  is_volume: boolean;
  /** The key of another input on which its measurement depends, or empty. */
  measured_with: string;
  words: string[];
}

export interface Calculator {
  name: string;
  title: string;
  swept: string;
  main_output: string;
  inputs: CalcInput[];
  outputs: { key: string; label: string; unit: Unit }[];
}

export interface TableSpec {
  name: string;
  title: string;
  how: string;
  /** The table whose rows it has: TBTCO for an SM37 list, and for most their own name. */
  stands_for: string;
  fields: { name: string; meaning: string; required: boolean }[];
}

/** A key of the config, as src/app/config/section.hpp declares it. */
export interface Field {
  key: string;
  label: string;
  help: string;
  /** A `list` has commas between its items. A `timetable` is a number, or pairs such as 06:00=6. */
  type: "text" | "list" | "number" | "flag" | "timetable";
  /** In TOML, or empty. */
  example: string;
  /** Each value with its label. */
  choices?: (readonly [string, string])[];
}

/** A part of the config that has a form. */
export interface Section {
  /** Where it is in the config. */
  path: string[];
  title: string;
  /** What one entry is called. */
  noun: string;
  about: string;
  /** A `list` of tables, `one` table, or a `map` whose keys are the field "name". */
  shape: "list" | "one" | "map";
  /** The keys by which an entry is found again after its others have changed. */
  identity: string[];
  fields: Field[];
}

export interface CommandOption {
  name: string;
  label: string;
  value: string;
  help: string;
  group: string;
}

export interface Catalog {
  version: string;
  commands: {
    name: string;
    summary: string;
    options: CommandOption[];
  }[];
  calculators: Calculator[];
  tables: TableSpec[];
  /** An option of a link that is "{subject}" stands for the finding's subject. */
  rules: { id: string; title: string; link?: PageLink }[];
  config: Section[];
  config_version: number;
  sample_zone: string;
  /** The code and the name of each language of reports. */
  languages: [string, string][];
  /** Absent where files are read in place. */
  upload_limit?: number;
  /** What the command line gave. */
  options?: Record<string, string>;
  /** The name of the history that the server was started on, and can add to. */
  history?: string;
}

export interface Workspace {
  id: string;
  version: string;
  files: { name: string; size: number }[];
}

/** Work that reads no file has an empty name. */
export interface Progress {
  share: number;
  file: string;
}

/** The files and settings that all pages share. */
export interface Settings {
  workspace?: Workspace;
  /** Those that go to every command that has them. The config is not among them. */
  ownOptions: Options;
  isSample: boolean;
  /** The zone among `ownOptions` was typed for the files at hand, and is not left from earlier ones. */
  isZoneTyped?: boolean;
  /** What the user has called the system of the exports, in this version of the workspace. */
  named?: { version?: string; system: string };
  /** These two are in force while the sample is open. */
  sampleOptions?: Options;
  sampleConfig?: string;
  hidesNames?: boolean;
  lacksAppendix?: boolean;
  /** A history that has been added to in this page. A new one has also been started here. */
  addition?: {
    name: string;
    history: Blob;
    isNew: boolean;
    /** It is `offered` once the browser has got it as a download. */
    state: "unsaved" | "offered" | "saved";
  };
  /** The tables that the user has called whole, each with its files, in this version of the workspace. */
  whole?: { version: string; files: Record<string, string[]> };
  /** Of the files, by name. It tells a second file of that name from the same file again. */
  fingerprints?: Partial<Record<string, string>>;
}

export interface KeptConfig {
  text: string;
  /** Why it will not be there at the next start. Empty if it will. */
  problem: string;
  /** Of its file, if it has one. */
  path?: string;
}

/** `file` is the file of the workspace that is this config, or holds it. */
export interface FoundConfig {
  name: string;
  text: string;
  file: string;
}

export interface Opened {
  catalog: Catalog;
  settings: Settings;
  config: KeptConfig;
}

/** The others belong to one set of files. An old as-of time would falsify the next report. */
export function lastingOptions(options: Partial<Options>): Options {
  const lasting = ["tz", "date-order", "decimal-mark", "encoding", "language"];
  return Object.fromEntries(Object.entries(options).filter(([name]) => lasting.includes(name))) as Options;
}

/** The engine, wherever it runs. Each promise fails with a message for the user. */
export interface Backend {
  /** With the settings and the config that were kept. */
  open: () => Promise<Opened>;
  /** Gives this tab's new settings. What other tabs have stored stays, unless `change` changes it. */
  changeSettings: (own: Settings, change: (latest: Settings) => Settings) => Settings;
  /** Tells what other tabs have changed, if tabs share their settings. */
  followSettings?: (take: (settings: Settings) => void) => void;
  config: () => Promise<KeptConfig>;
  /** Gives nothing, and changes nothing, if the config is no longer `base`. */
  replaceConfig: (base: string, text: string) => Promise<KeptConfig | undefined>;

  newWorkspace: (sample: boolean) => Promise<Workspace>;
  workspace: (id: string) => Promise<Workspace>;
  configsIn: (id: string) => Promise<{ configs: FoundConfig[] }>;
  progress: (id: string) => Promise<Progress | null>;
  removeWorkspace: (id: string) => Promise<unknown>;
  /** A file of that name is replaced. */
  addFile: (
    id: string,
    name: string,
    file: Blob,
    sent?: (bytes: number) => void,
    signal?: AbortSignal,
  ) => Promise<void>;
  removeFile: (id: string, name: string) => Promise<unknown>;

  /** `more` are further keys of the call, such as its format. */
  run: (call: Call, more?: object, signal?: AbortSignal) => Promise<Blob>;
  /**
   * Adds the other files to the history of that name, or to a new one. The server writes to its history, and the
   * page gives a copy. The workspace keeps its files.
   */
  addToHistory: (
    call: Call,
    name: string,
    signal: AbortSignal,
  ) => Promise<{ report: Report; history?: Blob }>;
}

export let backend: Backend;

/** Before the first page is shown. */
export function chooseBackend(chosen: Backend): void {
  backend = chosen;
}

export async function jsonOf<T>(answer: Blob | Promise<Blob>): Promise<T> {
  return JSON.parse(await (await answer).text()) as T;
}

export function reportOf(call: Call, signal?: AbortSignal, more: object = { rows: 200 }): Promise<Report> {
  return jsonOf(backend.run(call, { ...more, labels: true }, signal));
}

/** Fails with what the engine finds wrong in it. Gives the table of its entries that have no effect, if any. */
export async function checkConfig(config: string): Promise<Table | undefined> {
  const call = { command: "inspect", options: { config }, files: [{ name: "empty", text: "" }] };
  return (await reportOf(call)).tables.config_notes;
}

class Refusal extends Error {
  constructor(
    message: string,
    readonly unplaced: string,
    readonly line: number,
  ) {
    super(message);
  }
}

/** The message for the user in the JSON with which the engine refuses a call. */
export function refusalIn(text: string): Error {
  const { error } = JSON.parse(text) as {
    error: { label: string; label_without_place: string; file: string; line: number };
  };
  // The engine's words are made to follow a file's name, or "error:".
  const opening = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
  const hasFile = error.file !== "" && error.label.startsWith(error.file);
  return new Refusal(
    hasFile ? error.label : opening(error.label),
    opening(error.label_without_place),
    error.line,
  );
}

/** Throws the error again, for a file that a form has made: its name, lines and keys mean nothing to the user. */
export function inWordsOfForm(
  error: unknown,
  file: string,
  labelOf?: (key: string) => string | undefined,
): never {
  throw error instanceof Refusal ? new Error(withLabel(error.unplaced, file, error.line, labelOf)) : error;
}

export function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
