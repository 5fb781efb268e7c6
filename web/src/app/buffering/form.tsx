// Forms whose answers, kept in the address, become a TOML file for the engine. A comment in it names a line's
// field, for the errors.
import type { JSX } from "preact";
import { Slider, stopsBetween, TextField } from "../parts/fields";
import { isAmbiguous, numberIn } from "../parts/typed";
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
      <Slider
        label={label}
        stops={stopsBetween(least, most, !fraction)}
        {...more}
        {...(isAmbiguous(values[key]) && {
          help: "This may mean a thousand or one. Write it without the point, or with fewer decimals",
        })}
        {...bound(key)}
      />
    ),
  };
}

export const quoted = (text: string): string => JSON.stringify(text);

/** Anything but a number goes as text, which the engine refuses. */
export function numeric(text: string, unit?: string): string {
  const written = String(numberIn(text, unit) ?? quoted(text));
  return isAmbiguous(written) ? `${written}0` : written;
}

/** `value`, unless another field has taken it from the choices. */
export const among = (choices: (readonly [string, string])[], value: string, otherwise: string): string =>
  choices.some(([each]) => each === value) ? value : otherwise;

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
