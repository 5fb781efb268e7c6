import { useLayoutEffect, useState } from "preact/hooks";

const kept = new Map<string, unknown>();
const users = new Set<(fresh: object) => void>();

/** State that is still there when the user comes back from another page. All users of a key share it. */
export function useKept<T>(key: string, first: T): [T, (value: T) => void] {
  const [, refresh] = useState({});
  useLayoutEffect(() => {
    users.add(refresh);
    return () => users.delete(refresh);
  }, []);
  const set = (value: T): void => {
    kept.set(key, value);
    for (const each of users) each({});
  };
  return [kept.has(key) ? (kept.get(key) as T) : first, set];
}
