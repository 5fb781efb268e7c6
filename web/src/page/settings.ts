// What the browser keeps for the next start: settings and the config, and nothing of the files.
import { lastingOptions, type Backend, type KeptConfig, type Settings } from "../app/api";

const [settingsKey, configKey] = ["basiscope.settings.1", "basiscope.config"];

/** What `settingsKey` holds, as JSON. Earlier releases have written it too. */
type Stored = Pick<Settings, "hidesNames" | "lacksAppendix"> & { options?: Settings["ownOptions"] };

/** A policy may forbid storage. The page then works without it. */
function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const stored = (): Stored =>
  ifAllowed(() => JSON.parse(localStorage.getItem(settingsKey) ?? "null") as Stored | null) ?? {};

export function keptSettings(): Settings {
  const { options = {}, hidesNames, lacksAppendix } = stored();
  return { ownOptions: lastingOptions(options), hidesNames, lacksAppendix, isSample: false };
}

function changed<T extends object>(before: T, after: T): Partial<T> {
  return Object.fromEntries(
    Object.entries(after).filter(([key, value]) => value !== before[key as keyof T]),
  ) as Partial<T>;
}

const choices = ({ hidesNames, lacksAppendix }: Settings): Stored => ({ hidesNames, lacksAppendix });

/** A config that the browser has refused to store. */
let unkept: KeptConfig | undefined;

const config = (): KeptConfig =>
  unkept ?? { text: ifAllowed(() => localStorage.getItem(configKey)) ?? "", problem: "" };

export const settingsStore: Pick<Backend, "changeSettings" | "config" | "replaceConfig"> = {
  // Each tab has its own files, which may be of a system in another time zone. So tabs do not follow each other,
  // and each stores only what its user has just changed.
  changeSettings(before, change) {
    const after = change(before);
    const kept = stored();
    const options = { ...kept.options, ...lastingOptions(changed(before.ownOptions, after.ownOptions)) };
    const text = JSON.stringify({ ...kept, ...changed(choices(before), choices(after)), options });
    ifAllowed(() => localStorage.setItem(settingsKey, text));
    return after;
  },
  config: () => Promise.resolve(config()),
  replaceConfig(base, text) {
    if (base !== config().text) return Promise.resolve(undefined);
    try {
      localStorage.setItem(configKey, text);
      unkept = undefined;
    } catch {
      unkept = { text, problem: "This browser does not let the page store it." };
    }
    return Promise.resolve(config());
  },
};
