// The part of the address after the #: a path, and the inputs of the page.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Params = Record<string, string>;

export interface Route {
  path: string[];
  params: Params;
  /** Changes inputs without a new entry in the history. An undefined one goes. */
  set: (change: Partial<Params>) => void;
}

export function href(path: string, params: Partial<Params> = {}): string {
  const query = new URLSearchParams(
    Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
  return `#/${path}${String(query) ? `?${String(query)}` : ""}`;
}

function parse(hash: string): Omit<Route, "set"> {
  const [path = "", ...query] = hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/"), params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** By the path of a page, and by that of its first part: the address as the user left it. */
const left = new Map<string, string>();

const firstTabs: Partial<Params> = { calc: "jobs", buffering: "advice" };

/** Leads to a page with the inputs that it had. */
export function backTo(path: string): string {
  return left.get(path) ?? href(path);
}

/** The same, with these inputs beside the others. */
export function backWith(path: string, params: Partial<Params>): string {
  return href(path, { ...parse(backTo(path)).params, ...params });
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  const latest = useRef(hash);
  const inAddress = useRef(hash);
  const timer = useRef(0);
  // A plain effect would start to listen a frame late, and miss a change in between.
  useLayoutEffect(() => {
    const follow = (): void => {
      clearTimeout(timer.current);
      setHash((latest.current = inAddress.current = location.hash));
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const set = (change: Partial<Params>): void => {
    const { path, params } = parse(latest.current);
    setHash((latest.current = href(path.join("/"), { ...params, ...change })));
    // Browsers allow only so many changes of the address in a second.
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      // The user has just followed a link, and its event is still to come.
      if (location.hash !== inAddress.current) return;
      history.replaceState(null, "", latest.current);
      inAddress.current = location.hash;
    }, 120);
  };
  const route = parse(hash);
  const [page = "", tab = firstTabs[page]] = route.path;
  for (const path of [page, `${page}/${tab ?? ""}`]) left.set(path, hash);
  return { ...route, set };
}
