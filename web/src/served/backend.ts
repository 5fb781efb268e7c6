// The engine in `basiscope serve`. The tabs of a browser share files and settings, which outlast a reload. All browsers
// share the config, which the server has.
import {
  jsonOf,
  type Backend,
  type Catalog,
  type KeptConfig,
  type Progress,
  type Settings,
  type Workspace,
} from "../app/api";
import type { Report } from "../report";
import { Conflict, send, token, upload } from "./http";

const storageKey = "basiscope";

/** Those of this start of the server. Their workspace lists no files. */
function storedSettings(): Settings | undefined {
  const stored = JSON.parse(localStorage.getItem(storageKey) ?? "null") as
    (Settings & { token: string }) | null;
  return stored?.token === token ? stored : undefined;
}

const workspaceAt = (id: string): Promise<Workspace & { progress: Progress | null }> =>
  jsonOf(send("GET", `/workspaces/${id}`));

async function workspaceIfAny(id?: string | null): Promise<Workspace | undefined> {
  return id ? workspaceAt(id).catch(() => undefined) : undefined;
}

const filePath = (id: string, name: string): string =>
  `/workspaces/${id}/files?name=${encodeURIComponent(name)}`;

const config = (): Promise<KeptConfig> => jsonOf(send("GET", "/config"));

export const serverBackend: Backend = {
  async open() {
    const catalog = await jsonOf<Catalog & { workspace: string | null }>(send("GET", "/catalog"));
    const tz = catalog.options?.tz;
    const settings: Settings = storedSettings() ?? { ownOptions: tz ? { tz } : {}, isSample: false };
    const workspace = await workspaceIfAny(settings.workspace?.id ?? catalog.workspace);
    if (catalog.history && !location.hash) history.replaceState(null, "", "#/landscape");
    return { catalog, settings: { ...settings, workspace }, config: await config() };
  },
  changeSettings(own, change) {
    const stored = storedSettings() ?? own;
    const after = change({ ...stored, workspace: own.workspace });
    const { workspace } = after.workspace === own.workspace ? stored : after;
    localStorage.setItem(
      storageKey,
      JSON.stringify({ ...after, token, workspace: workspace && { ...workspace, files: [] } }),
    );
    return after;
  },
  followSettings(take) {
    const follow = async (): Promise<void> => {
      const named = storedSettings()?.workspace;
      const workspace = await workspaceIfAny(named?.id);
      const settings = storedSettings();
      // If the files have changed again meanwhile, that change shows them.
      if (settings && settings.workspace?.version === named?.version) take({ ...settings, workspace });
    };
    addEventListener("storage", ({ key }) => void (key === storageKey && follow()));
  },
  config,
  replaceConfig: (base, text) =>
    jsonOf<KeptConfig>(send("PUT", "/config", { base, text })).catch((error: unknown) => {
      if (error instanceof Conflict) return undefined;
      throw error;
    }),

  newWorkspace: (sample) => jsonOf(send("POST", "/workspaces", { sample })),
  workspace: workspaceAt,
  configsIn: (id) => jsonOf(send("GET", `/workspaces/${id}/configs`)),
  progress: async (id) => (await workspaceAt(id)).progress,
  removeWorkspace: (id) => send("DELETE", `/workspaces/${id}`),
  addFile: (id, name, file, sent, signal) => upload(filePath(id, name), file, sent, signal),
  removeFile: (id, name) => send("DELETE", filePath(id, name)),
  run: ({ command, ...call }, more, signal) =>
    send("POST", `/commands/${command}`, { ...call, ...more }, signal),
  addToHistory: async ({ workspace, options }, _name, signal) => ({
    report: await jsonOf<Report>(send("POST", "/history", { workspace, options, labels: true }, signal)),
  }),
};
