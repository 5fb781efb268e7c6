// The user's config. Other tabs and browsers change it too, so this tab never writes back what it holds.
import { useEffect, useMemo, useState } from "preact/hooks";
import { backend, type KeptConfig } from "../api";

/** Gives the new text from the latest. It runs again if the config has changed meanwhile. */
export type ConfigEdit = (latest: string) => string | Promise<string>;

export interface ConfigStore {
  /** After all changes that this tab has begun. */
  latest: () => Promise<string>;
  /** If `edit` fails, so does this, and nothing changes. */
  change: (edit: ConfigEdit) => Promise<void>;
}

/** Nothing tells a tab what another browser has done, so it looks this often. */
export const lookEvery = 2000;

function newStore(show: (config: KeptConfig) => void): ConfigStore {
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => Promise<T>): Promise<T> => {
    const done = queue.then(work);
    queue = done.catch(() => undefined);
    return done;
  };
  const read = async (): Promise<string> => {
    const config = await backend.config();
    show(config);
    return config.text;
  };
  return {
    latest: () => inTurn(read),
    change: (edit) =>
      inTurn(async () => {
        for (let tries = 0; tries < 10; tries++) {
          const base = await read();
          const text = await edit(base);
          if (text === base) return;
          const stored = await backend.replaceConfig(base, text);
          if (!stored) continue;
          show(stored);
          return;
        }
        throw new Error("The config keeps changing elsewhere, so nothing was changed. Try again.");
      }),
  };
}

export function useConfig(first: KeptConfig): KeptConfig & ConfigStore {
  const [config, setConfig] = useState(first);
  const store = useMemo(
    () =>
      newStore((now) =>
        setConfig((before) => (before.text === now.text && before.problem === now.problem ? before : now)),
      ),
    [],
  );
  useEffect(() => {
    // If the engine is out of reach, the next question to it says so.
    const look = (): void => void store.latest().catch(() => undefined);
    const events = ["storage", "focus", "hashchange"];
    for (const name of events) addEventListener(name, look);
    const timer = setInterval(() => document.hidden || look(), lookEvery);
    return () => {
      clearInterval(timer);
      for (const name of events) removeEventListener(name, look);
    };
  }, []);
  return { ...config, ...store };
}
