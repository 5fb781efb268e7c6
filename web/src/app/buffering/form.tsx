// Forms whose answers, kept in the address, become a TOML file for the server.
import type { JSX } from "preact";
import { Slider, stopsBetween, TextField } from "../parts/fields";
import type { Route } from "../route";

export interface Form<Key extends string> {
  values: Record<Key, string>;
  bound: (key: Key) => { value: string; onChange: (value: string) => void };
  slider: (
    key: Key,
    label: string,
    least: number,
    most: number,
    more?: { unit?: string; help?: string; fraction?: boolean },
  ) => JSX.Element;
}

export function formOf<Key extends string>(usual: Record<Key, string>, route: Route): Form<Key> {
  const values = { ...usual, ...route.params };
  const bound: Form<Key>["bound"] = (key) => ({
    value: values[key],
    onChange: (value) => route.set({ [key]: value }),
  });
  return {
    values,
    bound,
    slider: (key, label, least, most, { fraction = false, ...more } = {}) => (
      <Slider label={label} stops={stopsBetween(least, most, !fraction)} {...more} {...bound(key)} />
    ),
  };
}

export const quoted = (text: string): string => JSON.stringify(text);

/** Anything but a number goes as text, which the server refuses by its key. */
export function numeric(text: string): string {
  // A comma before three digits may group thousands, and so stays to be refused.
  const [, number, suffix = ""] =
    /^((?:0|[1-9]\d*)(?:\.\d+)?)\s*([km]?)$/i.exec(text.trim().replace(/,(?!\d{3}\b)/, ".")) ?? [];
  return number ? number + ({ k: "e3", m: "e6" }[suffix.toLowerCase()] ?? "") : quoted(text);
}

/** Shows the file that a form has made, and lets the user go on from there. */
export function FileEditor({
  label,
  text,
  route,
}: {
  label: string;
  text: string;
  route: Route;
}): JSX.Element {
  const isOwn = route.params.file !== undefined;
  return (
    <div class="card">
      {isOwn && (
        <TextField
          label={label}
          lines={26}
          value={text}
          onChange={(file) => route.set({ file })}
          help="The manual explains every key"
        />
      )}
      <button type="button" class="button" onClick={() => route.set({ file: isOwn ? undefined : text })}>
        {isOwn ? "Back to the form" : "Edit as a file, with every option"}
      </button>
    </div>
  );
}
