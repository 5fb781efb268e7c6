// Changes the text of a TOML file only where its values change, so that comments and layout stay.
import { parse, stringify } from "smol-toml";
import { isEntry, isSame, parsed, type Entry } from "./sections";

/** Keys, and places in a list of tables. */
type Path = (string | number)[];

/** A heading, a key with its value, or a line that has neither and so has no path. */
interface Statement {
  text: string;
  path?: Path;
  isHeading?: boolean;
}

/** `counts` has the number of tables that each list has had so far. */
function pathOfHeading(heading: Entry, counts: Map<string, number>): Path {
  const path: Path = [];
  for (let part: unknown = heading; isEntry(part) && Object.keys(part).length > 0;) {
    const [key = ""] = Object.keys(part);
    const list = JSON.stringify([...path, key]);
    part = part[key];
    if (Array.isArray(part)) counts.set(list, (counts.get(list) ?? 0) + 1);
    path.push(key, ...(counts.has(list) ? [(counts.get(list) ?? 0) - 1] : []));
  }
  return path;
}

function statementsOf(file: string): Statement[] {
  const statements: Statement[] = [];
  const counts = new Map<string, number>();
  let [text, table]: [string, Path] = ["", []];
  for (const line of file.split(/(?<=\n)/)) {
    // A value may go on over several lines.
    const value = parsed((text += line));
    if (!value) continue;
    const [key] = Object.keys(value);
    const isHeading = /^\s*\[/.test(text);
    if (isHeading) table = pathOfHeading(value, counts);
    statements.push({ text, isHeading, path: isHeading ? table : key === undefined ? key : [...table, key] });
    text = "";
  }
  return statements;
}

const isAt = ({ path }: Statement, place: Path): boolean => isSame(path, place);
const isWithin = ({ path }: Statement, place: Path): boolean => isSame(path?.slice(0, place.length), place);
const isList = (value: unknown): value is Entry[] => Array.isArray(value) && value.some(isEntry);

const commentsIn = ({ text }: Statement): string[] =>
  (text.match(/"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'[^']*'|#.*/g) ?? []).filter(
    (part) => part[0] === "#",
  );

function lineOf([key, value]: [string, unknown]): string {
  if (!isEntry(value)) return stringify({ [key]: value }).trim();
  return `${lineOf([key, 0]).slice(0, -1)}{ ${Object.entries(value).map(lineOf).join(", ")} }`;
}

/** With its headings. */
const tablesOf = (path: Path, value: unknown): string =>
  stringify(
    path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value),
  ).trim();

/** Where a new key or table goes: after the others of its kind, or else at the end. */
function placeAfter(all: Statement[], isOfItsKind: (statement: Statement) => boolean): number {
  return all.map(isOfItsKind).lastIndexOf(true) + 1 || all.length;
}

/** Writes the value anew, with the comments that were on its lines. An undefined one goes. */
function withValue(all: Statement[], path: Path, value: unknown): string {
  const [table, key] = [path.slice(0, -1), path.at(-1)];
  const old = all.filter((each) => isWithin(each, path));
  const comments = old.flatMap(commentsIn);
  const texts = all.map((each) => (old.includes(each) ? "" : each.text));
  if (value === undefined) return texts.join("");
  const isInAnEntry = table.some((part) => typeof part === "number");
  if (typeof key !== "string" || (!isInAnEntry && (isEntry(value) || isList(value)))) {
    const place = placeAfter(all, (each) => typeof key === "number" && isWithin(each, table));
    texts.splice(place, 0, ["", ...comments, tablesOf(path, value), ""].join("\n"));
    return texts.join("");
  }
  const line = `${[lineOf([key, value]), ...comments].join(" ")}\n`;
  const hasHeading = all.some((each) => isAt(each, table));
  const isBeside = (each: Statement): boolean =>
    each.isHeading ? isAt(each, table) : isSame(each.path?.slice(0, -1), table);
  const own = all.findIndex((each) => !each.isHeading && isAt(each, path));
  texts.splice(
    own < 0 ? placeAfter(all, isBeside) : own,
    0,
    hasHeading ? line : `\n${tablesOf(path, value)}\n`,
  );
  return texts.join("");
}

function withChange(text: string, path: Path, before: unknown, after: unknown): string {
  if (isSame(before, after)) return text;
  const all = statementsOf(text);
  const hasHeadings = !all.some((each) => !each.isHeading && isAt(each, path));
  if (hasHeadings && isList(before) && isList(after) && after.length < before.length) {
    const gone = before.findIndex((entry, i) => !isSame(entry, after[i]));
    const rest = before.filter((_, i) => i !== gone);
    return withChange(withValue(all, [...path, gone], undefined), path, rest, after);
  }
  if (hasHeadings && isList(before) && isList(after))
    return after.reduce((now, entry, i) => withChange(now, [...path, i], before[i], entry), text);
  if (hasHeadings && isEntry(before) && isEntry(after))
    return Object.keys({ ...before, ...after }).reduce(
      (now, key) => withChange(now, [...path, key], before[key], after[key]),
      text,
    );
  return withValue(all, path, after);
}

/** `text` must be valid TOML. The result has the values of `config`. */
export function rewritten(text: string, config: Entry): string {
  const lines = text.replaceAll("\r\n", "\n").replace(/(?<=.)$/, "\n");
  const changed = withChange(lines, [], parse(lines), config);
  return text.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed;
}
