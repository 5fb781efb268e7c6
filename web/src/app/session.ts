import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { backend, type Call, type Catalog, type Opened, type Options, type Settings } from "./api";
import { useConfig, type ConfigStore } from "./config/useConfig";

/** What changes, or a function that finds this from the latest state. */
type Change<T> = Partial<T> | ((latest: T) => Partial<T>);

/** Its values are those of one rendering. Its functions work on the latest state, whenever they are called. */
export interface Session extends Settings {
  catalog: Catalog;
  hasFiles: boolean;
  /** Those in force: the sample's, or the user's. */
  options: Options;
  /** The one in force. The sample has a config of its own. */
  config: ConfigStore & { text: string };
  ownConfig: ReturnType<typeof useConfig>;
  change: (change: Change<Settings>) => void;
  /** Options that are not named stay as they are. */
  changeOptions: (change: Options | ((latest: Options) => Options)) => void;
  latest: () => Settings;
  /** A command on the files, with the shared options. Empty options are left out. */
  call: (command: string, options?: Options, more?: Partial<Call>) => Call;
}

export const optionsIn = (settings: Settings): Options =>
  settings.isSample ? (settings.sampleOptions ?? {}) : settings.ownOptions;

export const withOptions = (settings: Settings, change: Options): Partial<Settings> => ({
  [settings.isSample ? "sampleOptions" : "ownOptions"]: { ...optionsIn(settings), ...change },
});

/** The user's word that a table is whole counts only for the files that it was given for. */
export const wholeTables = ({ whole, workspace }: Settings): Record<string, string[]> =>
  whole && whole.version === workspace?.version ? whole.files : {};

/** So does the name that the user has given their system. */
export const namedSystem = ({ named, workspace }: Settings): string =>
  named && named.version === workspace?.version ? named.system : "";

export function useNewSession({ catalog, settings: first, config: firstConfig }: Opened): Session {
  const [settings, show] = useState(first);
  const latest = useRef(first);
  const take = (now: Settings): void => show((latest.current = now));
  useEffect(() => backend.followSettings?.(take), []);
  const change: Session["change"] = (what) =>
    take(
      backend.changeSettings(latest.current, (before) => ({
        ...before,
        ...(typeof what === "function" ? what(before) : what),
      })),
    );

  const ownConfig = useConfig(firstConfig);
  const sampleText = (): string => latest.current.sampleConfig ?? "";
  const sampleConfig: Session["config"] = {
    text: settings.sampleConfig ?? "",
    latest: () => Promise.resolve(sampleText()),
    async change(edit) {
      const base = sampleText();
      const text = await edit(base);
      if (base === sampleText()) change({ sampleConfig: text });
      else await sampleConfig.change(edit);
    },
  };
  const config = settings.isSample ? sampleConfig : ownConfig;
  const options = optionsIn(settings);
  const whole = Object.keys(wholeTables(settings));
  return {
    ...settings,
    catalog,
    hasFiles: (settings.workspace?.files.length ?? 0) > 0,
    options,
    config,
    ownConfig,
    change,
    changeOptions: (what) =>
      change((before) => withOptions(before, typeof what === "function" ? what(optionsIn(before)) : what)),
    latest: () => latest.current,
    call: (command, own = {}, more = {}) => {
      const known = catalog.commands.find(({ name }) => name === command)?.options ?? [];
      const system = namedSystem(settings) || (options.system ?? "");
      const all = {
        ...options,
        system,
        config: config.text,
        whole: whole.length > 0 ? whole : "",
        ...own,
      };
      const given = Object.entries(all).filter(
        ([name, value]) => value !== "" && known.some((option) => option.name === name),
      );
      return { command, workspace: settings.workspace?.id, options: Object.fromEntries(given), ...more };
    },
  };
}

/** With the language that the user has chosen. It also holds for the sample, and for calls without files. */
export function inLanguage({ catalog, ownOptions: { language } }: Session, call: Call): Call {
  const known = catalog.commands.find(({ name }) => name === call.command)?.options ?? [];
  if (!language || !known.some(({ name }) => name === "language")) return call;
  return { ...call, options: { ...call.options, language } };
}

/** For work whose result leaves the page. A hold that was set a moment ago in another browser counts in it. */
export async function withLatestConfig(session: Session, asked: Call): Promise<Call> {
  const { catalog, config } = session;
  const call = inLanguage(session, asked);
  const known = catalog.commands.find(({ name }) => name === call.command)?.options ?? [];
  if (!known.some(({ name }) => name === "config")) return call;
  return { ...call, options: { ...call.options, config: await config.latest() } };
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("a page needs a session");
  return session;
}
