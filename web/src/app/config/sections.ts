// How the entries of the config's sections become the text of a form, and back.
import { parse } from "smol-toml";
import type { Field, Section } from "../api";
import { numberIn } from "../parts/typed";

export type Entry = Record<string, unknown>;
export type Draft = Record<string, string>;

export const isEntry = (value: unknown): value is Entry =>
  Object.prototype.toString.call(value) === "[object Object]";

/** Undefined if it is no TOML. */
export function parsed(text: string): Entry | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

const inOrder = (_: string, value: unknown): unknown =>
  isEntry(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b))) : value;

/** The order of keys does not matter. */
export const isSame = (one: unknown, other: unknown): boolean =>
  JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

export function entriesOf(config: Entry, { path, shape }: Pick<Section, "path" | "shape">): Entry[] {
  const part = path.reduce<unknown>((table, key) => (isEntry(table) ? table[key] : undefined), config);
  if (!isEntry(part)) return Array.isArray(part) ? part.filter(isEntry) : [];
  return shape === "one"
    ? [part]
    : Object.entries(part).map(([name, value]) => ({ name, ...(isEntry(value) ? value : { value }) }));
}

export function withEntries(
  config: Entry,
  section: Pick<Section, "path" | "shape">,
  entries: Entry[],
): Entry {
  const [key = "", ...below] = section.path;
  const part = config[key];
  if (below.length > 0)
    return { ...config, [key]: withEntries(isEntry(part) ? part : {}, { ...section, path: below }, entries) };
  const shapes = {
    list: entries,
    one: entries[0],
    map: Object.fromEntries(entries.map(({ name, value, ...rest }) => [String(name), value ?? rest])),
  };
  return { ...config, [key]: entries.length > 0 ? shapes[section.shape] : undefined };
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (isEntry(value))
    return Object.entries(value)
      .map(([key, each]) => `${key}=${textOf(each)}`)
      .join(", ");
  return value instanceof Date
    ? value.toISOString()
    : ((value as string | number | boolean | undefined)?.toString() ?? "");
}

const answers: Field["choices"] = [
  ["true", "Yes"],
  ["false", "No"],
];

export const choicesOf = ({ type, choices }: Field): Field["choices"] =>
  type === "flag" ? answers : choices;

/** With the example as one types it into the form. That of a number would read as advice. */
export function helpOf(field: Field): string {
  const example =
    choicesOf(field) || field.type === "number" ? "" : textOf(parsed(`example = ${field.example}`)?.example);
  return [field.help, field.type === "list" && "With commas between them", example && `Such as ${example}`]
    .filter(Boolean)
    .join(". ");
}

export const draftOf = (entry: Entry, { fields }: Section): Draft =>
  Object.fromEntries(fields.map(({ key }) => [key, textOf(entry[key])]));

const partsOf = (text: string): string[] =>
  text
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean);

/** An earlier item that has a comma in it, as the name of a job may, stays whole. */
function itemsOf(text: string, before: unknown): string[] {
  const items = partsOf(text);
  for (const whole of [before ?? []].flat().map(textOf)) {
    const parts = partsOf(whole);
    const at = items.findIndex((_, first) => parts.every((part, i) => items[first + i] === part));
    if (parts.length > 1 && at >= 0) items.splice(at, parts.length, whole);
  }
  return items;
}

function valueOf(text: string, type: Field["type"], before?: unknown): unknown {
  if (type === "list") return itemsOf(text, before);
  if (type === "flag") return text === "true";
  if (type === "timetable" && text.includes("="))
    return Object.fromEntries(
      partsOf(text)
        .map((item) => item.split("="))
        .map(([time = "", count = ""]) => [time.trim(), valueOf(count.trim(), "number")]),
    );
  // A letter may be a unit that only the engine knows.
  return type === "text" || /[a-z]/i.test(text) ? text : (numberIn(text) ?? text);
}

/** Keys that are not among `fields` stay as they are. */
export function entryOf(draft: Draft, fields: Field[], before: Entry = {}): Entry {
  const typed = fields.map(
    ({ key, type }) =>
      [key, draft[key]?.trim() ? valueOf(draft[key].trim(), type, before[key]) : undefined] as const,
  );
  return Object.fromEntries(
    Object.entries({ ...before, ...Object.fromEntries(typed) }).filter(([, value]) => value !== undefined),
  );
}
