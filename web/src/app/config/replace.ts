// Changes of the whole config. Each asks first, and names the classes that the config has at that moment.
import { checkConfig, type FoundConfig } from "../api";
import { isSame, parsed, type Entry } from "./sections";
import type { ConfigStore } from "./useConfig";

function classesIn(text: string): Entry[] {
  const classes = parsed(text)?.retention;
  return Array.isArray(classes) ? (classes as Entry[]) : [];
}

function mayReplace(question: string, before: string, after: string): boolean {
  const staying = classesIn(after);
  const lost = classesIn(before)
    .filter((entry) => !staying.some((other) => isSame(entry, other)))
    .map(({ name, hold }) => String(name) + (hold === true ? " (a hold)" : ""));
  return confirm(
    lost.length > 0 ? `${question} These classes would go or change: ${lost.join(", ")}.` : question,
  );
}

/** Whether two texts have the same settings, whatever their comments and line ends. */
export const isSameConfig = (one: string, other: string): boolean =>
  one === other || isSame(parsed(one) ?? one, parsed(other) ?? other);

export const removeConfig = (config: ConfigStore): Promise<void> =>
  config.change((latest) =>
    mayReplace("Remove the whole config, with its holds?", latest, "") ? "" : latest,
  );

/** Gives a sentence that says why the file is not used. It is empty if the file is used. */
export async function adoptConfig(config: ConfigStore, { name, text }: FoundConfig): Promise<string> {
  try {
    await checkConfig(text);
  } catch (error) {
    return `Your config stays as it was, since ${name} has a fault: ${(error as Error).message}`;
  }
  let refusal = "";
  await config.change((latest) => {
    if (isSameConfig(latest, text)) return latest;
    if (!latest.trim() || mayReplace(`Replace your config, with its holds, by ${name}?`, latest, text))
      return text;
    refusal = `Your config stays as it was. ${name} is not used, so its holds protect nothing.`;
    return latest;
  });
  return refusal;
}
