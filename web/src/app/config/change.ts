// Changes of one section of the config's text.
import { checkConfig, inWordsOfForm, type Catalog, type Section } from "../api";
import { rewritten } from "./rewrite";
import { entriesOf, isEntry, parsed, withEntries, type Entry } from "./sections";

/** It fails if the config would have a fault. */
export async function withSection(
  latest: string,
  { config_version }: Catalog,
  section: Pick<Section, "path" | "shape"> & Partial<Section>,
  change: (entries: Entry[]) => Entry[],
): Promise<string> {
  const text = latest || `version = ${config_version}\n`;
  const config = parsed(text);
  if (!config) throw new Error("The config's text has a fault. Correct that first.");
  const changed = rewritten(text, withEntries(config, section, change(entriesOf(config, section))));
  const labelOf = (key: string): string | undefined =>
    section.fields?.find((field) => field.key === key)?.label;
  await checkConfig(changed).catch((error: unknown) => inWordsOfForm(error, changed, labelOf));
  return changed;
}

const isOf = (system: string) => (entry: Entry) => String(entry.name).toUpperCase() === system.toUpperCase();

function systemsOf(text: string): Entry[] {
  const systems = parsed(text)?.system;
  return Array.isArray(systems) ? systems.filter(isEntry) : [];
}

/** The zone that the config has for this very system. */
export const zoneIn = (text: string, system: string): string | undefined =>
  systemsOf(text).find(isOf(system))?.tz as string | undefined;

export const groupsIn = (text: string): string[] => [
  ...new Set(systemsOf(text).flatMap(({ group }) => (typeof group === "string" && group ? [group] : []))),
];

/** Lists the system if it is new, and sets these of its keys. */
export function withSystem(text: string, catalog: Catalog, system: string, keys: Entry): Promise<string> {
  const section = catalog.config.find(({ path }) => path[0] === "system");
  if (!section) throw new Error("This config has no systems.");
  return withSection(text, catalog, section, (entries) =>
    entries.some(isOf(system))
      ? entries.map((entry) => (isOf(system)(entry) ? { ...entry, ...keys } : entry))
      : [...entries, { name: system.toUpperCase(), ...keys }],
  );
}
