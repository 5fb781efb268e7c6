// The engine within the page, as WebAssembly. Each workspace has a worker, and work without files has another, so
// that a calculator answers during an analysis.
import { jsonOf, type Backend, type Call, type Catalog, type Workspace } from "../app/api";
import type { Report } from "../report";
import { Engine } from "./Engine";
import type { Question } from "./protocol";
import { keptSettings, settingsStore } from "./settings";

async function compileEngine(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  try {
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  } catch (error) {
    throw new Error(
      `This browser cannot run basiscope (${String(error)}). It is too old, or a policy has turned WebAssembly off. Try another browser, or the basiscope program.`,
    );
  }
}

let module: WebAssembly.Module;
const engines = new Map<string | undefined, Engine>();
let changes = 0;

function addEngine(id: string | undefined, withSample: boolean): void {
  engines.set(id, new Engine({ module, withSample, files: new Map() }));
}

function engineOf(id?: string): Engine {
  const engine = engines.get(id);
  if (!engine) throw new Error("These files are gone. Add them again.");
  return engine;
}

async function answerTo(question: Question, id?: string, signal?: AbortSignal): Promise<Blob> {
  return (await engineOf(id).ask(question, signal)).answer;
}

async function workspace(id: string): Promise<Workspace> {
  return { ...(await jsonOf<Workspace>(answerTo({ kind: "files" }, id))), id, version: String(++changes) };
}

function removeWorkspace(id: string): void {
  engines.get(id)?.close();
  engines.delete(id);
}

function questionOf({ command, ...call }: Call, more?: object): { command: string; call: object } {
  return { command, call: { ...call, ...more } };
}

export const pageBackend: Backend = {
  ...settingsStore,
  async open() {
    module = await compileEngine();
    addEngine(undefined, false);
    const catalog = await jsonOf<Catalog>(answerTo({ kind: "catalog" }));
    return { catalog, settings: keptSettings(), config: await settingsStore.config() };
  },

  newWorkspace(sample) {
    // The page has one set of files at a time, and a worker gives no memory back while it lives.
    for (const id of engines.keys()) if (id) removeWorkspace(id);
    const id = String(++changes);
    addEngine(id, sample);
    return sample ? workspace(id) : Promise.resolve({ id, version: id, files: [] });
  },
  workspace,
  configsIn: (id) => jsonOf(answerTo({ kind: "configs" }, id)),
  progress: (id) => Promise.resolve(engines.get(id)?.progress ?? null),
  removeWorkspace: (id) => Promise.resolve(id).then(removeWorkspace),
  addFile: (id, name, file) => Promise.resolve(engineOf(id)).then((engine) => engine.setFile(name, file)),
  removeFile: (id, name) => Promise.resolve(engineOf(id)).then((engine) => engine.setFile(name, null)),

  run: (call, more, signal) =>
    answerTo({ kind: "command", ...questionOf(call, more) }, call.workspace, signal),
  async addToHistory(call, name, signal) {
    const question = { kind: "history", name, ...questionOf(call, { labels: true }) } as const;
    const { answer, history } = await engineOf(call.workspace).ask(question, signal);
    // A copy of its own, since the user may save it over the file that most of its blocks come from.
    return { report: await jsonOf<Report>(answer), history: await new Response(history?.stream()).blob() };
  },
};
