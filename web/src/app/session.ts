// The files and settings that all pages share. They outlast a reload, but not the server.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { request, token, type Call, type Catalog, type Options, type Workspace } from "./api";

interface Stored {
  token: string;
  workspace?: Workspace;
  /** Those that go to every command that has them. */
  options: Options;
  isSample: boolean;
}

export interface Session extends Stored {
  catalog: Catalog;
  hasFiles: boolean;
  change: (change: Partial<Stored>) => void;
  /** A command on the files, with the shared options. Empty options are left out. */
  call: (command: string, options?: Options, more?: Partial<Call>) => Call;
}

const storageKey = "basiscope";

export async function openSession(signal: AbortSignal): Promise<{ catalog: Catalog; stored: Stored }> {
  const catalog = await request<Catalog>("GET", "/catalog", undefined, signal);
  const before = JSON.parse(localStorage.getItem(storageKey) ?? "null") as Stored | null;
  const stored = before?.token === token ? before : { token, options: catalog.options, isSample: false };
  const id = stored.workspace?.id ?? catalog.workspace;
  const workspace = id
    ? await request<Workspace>("GET", `/workspaces/${id}`).catch(() => undefined)
    : undefined;
  return { catalog, stored: { ...stored, workspace } };
}

export function useNewSession(catalog: Catalog, first: Stored): Session {
  const [stored, setStored] = useState(first);
  return {
    ...stored,
    catalog,
    hasFiles: (stored.workspace?.files.length ?? 0) > 0,
    change: (change) =>
      setStored((before) => {
        const after = { ...before, ...change };
        localStorage.setItem(
          storageKey,
          JSON.stringify({ ...after, workspace: after.workspace && { id: after.workspace.id } }),
        );
        return after;
      }),
    call: (command, options = {}, more = {}) => {
      const known = catalog.commands.find(({ name }) => name === command)?.options ?? [];
      const given = Object.entries({ ...stored.options, ...options }).filter(
        ([name, value]) => value !== "" && known.some((option) => option.name === name),
      );
      return { command, workspace: stored.workspace?.id, options: Object.fromEntries(given), ...more };
    },
  };
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("a page needs a session");
  return session;
}
