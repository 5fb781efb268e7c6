// The parts of the config that have a form, and how their entries become text and back.
import { parse } from "smol-toml";
import type { Catalog } from "../api";

export type Entry = Record<string, unknown>;
export type Draft = Record<string, string>;

export interface Field {
  key: string;
  label: string;
  help?: string;
  /** A `list` has commas between its items. A `timetable` is a number, or pairs such as 06:00=6. */
  kind?: "list" | "number" | "flag" | "timetable";
  choices?: (readonly [string, string])[];
}

export interface Section {
  /** Where it is in the config. */
  path: string[];
  title: string;
  /** What one entry is called. */
  noun: string;
  about: string;
  /** A `list` of tables, `one` table, or a `map` whose keys are the field "name". */
  shape: "list" | "one" | "map";
  /** The keys by which an entry is found again after its others have changed. */
  identity: string[];
  fields: Field[];
}

const patterns = "With commas between them; * is any text";
const answers = [
  ["true", "Yes"],
  ["false", "No"],
] as const;
const flag = (key: string, label: string): Field => ({ key, label, kind: "flag", choices: [...answers] });
const statuses = ["finished", "cancelled", "running", "ready", "released", "scheduled", "suspended"];

export function sectionsOf({ areas, rules }: Catalog): Section[] {
  return [
    {
      path: ["retention"],
      title: "Retention classes and holds",
      noun: "class",
      shape: "list",
      identity: ["name"],
      about:
        "Jobs, message types or interfaces that have a rule of their own. No plan goes below a minimum, or touches a hold.",
      fields: [
        { key: "name", label: "Name" },
        { key: "area", label: "Area", choices: areas.map(({ id, label }) => [id, label]) },
        { key: "match", label: "Names that belong to it", kind: "list", help: patterns },
        { key: "owners", label: "Spool owners", kind: "list", help: "Only for spool" },
        { key: "keep_days", label: "Days to keep", kind: "number" },
        {
          key: "minimum_days",
          label: "Minimum days",
          kind: "number",
          help: "In the database. 10y is ten years",
        },
        {
          key: "archive_days",
          label: "Days in an archive",
          kind: "number",
          help: "For so long they must exist, and an archive is enough",
        },
        flag("hold", "Hold: remove nothing"),
        { key: "reason", label: "Reason" },
      ],
    },
    {
      path: ["job"],
      title: "Owners and deadlines",
      noun: "job",
      shape: "list",
      identity: ["match"],
      about: "Who owns which jobs, which are critical, and when they must have ended.",
      fields: [
        { key: "match", label: "Job names", kind: "list", help: patterns },
        { key: "owner", label: "Owner" },
        flag("critical", "Critical"),
        { key: "deadline", label: "Deadline", help: "Such as 06:00" },
        {
          key: "may_start",
          label: "May start",
          help: "Such as 22:00-05:00. Without it, the job is never moved",
        },
      ],
    },
    {
      path: ["accept"],
      title: "Accepted findings",
      noun: "finding",
      shape: "list",
      identity: ["rule", "subject"],
      about: "A finding that you know of is listed apart, and does not count for the rating.",
      fields: [
        { key: "rule", label: "Finding", choices: rules.map(({ id, title }) => [id, title]) },
        { key: "subject", label: "Subject", help: "Such as the job's name; * is any text" },
        { key: "reason", label: "Reason" },
        { key: "until", label: "Until", help: "Such as 2027-06-30" },
      ],
    },
    {
      path: ["statuses"],
      title: "Status words",
      noun: "word",
      shape: "map",
      identity: ["name"],
      about: "What the job statuses of your logon language mean.",
      fields: [
        { key: "name", label: "Word in the export" },
        { key: "value", label: "Status", choices: statuses.map((status) => [status, status]) },
      ],
    },
    {
      path: ["server"],
      title: "Instances",
      noun: "instance",
      shape: "list",
      identity: ["name"],
      about: "The background work processes, as RZ04 and SM63 show them.",
      fields: [
        { key: "name", label: "Instance", help: "Such as sapprd01_PRD_00" },
        {
          key: "processes",
          label: "Processes",
          kind: "timetable",
          help: "A number, or by time: 06:00=6, 20:00=12",
        },
        { key: "reserved_for_a", label: "Reserved for class A", kind: "number" },
      ],
    },
    {
      path: ["change_request"],
      title: "Change request",
      noun: "details",
      shape: "one",
      identity: [],
      about: "What you leave out stays blank in the document.",
      fields: [
        { key: "number", label: "Change number" },
        { key: "requested_by", label: "Requested by" },
        { key: "carried_out_by", label: "Carried out by" },
        { key: "planned_for", label: "Planned for" },
        { key: "reason", label: "Business reason" },
        { key: "backup", label: "Backup before the change" },
        { key: "archive", label: "Place of the archive files" },
        { key: "approvers", label: "Approvers", kind: "list", help: "With commas between them" },
      ],
    },
    {
      path: ["plan"],
      title: "Size limits",
      noun: "limits",
      shape: "one",
      identity: [],
      about: "The report says when each is reached.",
      fields: [
        { key: "disk_limit", label: "For the exported areas", help: "Such as 500GB" },
        { key: "database_limit", label: "For the whole database", help: "Such as 6TB" },
      ],
    },
    {
      path: ["buffering"],
      title: "Buffering",
      noun: "facts",
      shape: "one",
      identity: [],
      about: "What the exports do not say about the system.",
      fields: [
        { key: "servers", label: "Application servers", kind: "number" },
        { key: "period_hours", label: "Hours that ST10 covers", kind: "number" },
        { key: "release", label: "Release", help: "Of SAP_BASIS, such as 7.52" },
        { key: "app_cpu_percent", label: "Peak CPU of the servers (%)", kind: "number" },
        { key: "db_cpu_percent", label: "Peak CPU of the database (%)", kind: "number" },
      ],
    },
    {
      path: ["buffering", "tables"],
      title: "Answers on buffering",
      noun: "table",
      shape: "map",
      identity: ["name"],
      about: "What the owners of the data say.",
      fields: [
        { key: "name", label: "Table" },
        flag("stale_reads_ok", "Outdated reads are acceptable"),
        flag("quiet_changes", "It changes only well before it is read"),
        flag("business_critical", "A critical process spends time on it"),
      ],
    },
  ];
}

const isEntry = (value: unknown): value is Entry =>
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

export function entriesOf(config: Entry, { path, shape }: Section): Entry[] {
  const part = path.reduce<unknown>((table, key) => (isEntry(table) ? table[key] : undefined), config);
  if (!isEntry(part)) return Array.isArray(part) ? part.filter(isEntry) : [];
  return shape === "one"
    ? [part]
    : Object.entries(part).map(([name, value]) => ({ name, ...(isEntry(value) ? value : { value }) }));
}

export function withEntries(config: Entry, section: Section, entries: Entry[]): Entry {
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
  if (Array.isArray(value)) return value.join(", ");
  if (isEntry(value))
    return Object.entries(value)
      .map(([key, each]) => `${key}=${textOf(each)}`)
      .join(", ");
  return value instanceof Date
    ? value.toISOString()
    : ((value as string | number | boolean | undefined)?.toString() ?? "");
}

export const draftOf = (entry: Entry, { fields }: Section): Draft =>
  Object.fromEntries(fields.map(({ key }) => [key, textOf(entry[key])]));

function valueOf(text: string, kind: Field["kind"]): unknown {
  const items = text
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean);
  if (kind === "list") return items;
  if (kind === "flag") return text === "true";
  if (kind === "timetable" && text.includes("="))
    return Object.fromEntries(
      items
        .map((item) => item.split("="))
        .map(([time = "", count = ""]) => [time.trim(), valueOf(count.trim(), "number")]),
    );
  const number = text.replace(/^([1-9]\d{0,2}),(\d{3})$/, "$1$2");
  return kind && /^\d+(\.\d{1,2})?$/.test(number) ? Number(number) : text;
}

/** Keys that are not among `fields` stay as they are. */
export function entryOf(draft: Draft, fields: Field[], before: Entry = {}): Entry {
  const typed = fields.map(
    ({ key, kind }) => [key, draft[key]?.trim() ? valueOf(draft[key].trim(), kind) : undefined] as const,
  );
  return Object.fromEntries(
    Object.entries({ ...before, ...Object.fromEntries(typed) }).filter(([, value]) => value !== undefined),
  );
}
