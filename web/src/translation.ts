// The viewer's own texts. A report brings their translations, from data/translations.
import type { Report } from "./report";

let texts: Partial<Record<string, string>> = {};

/** From now on, texts, numbers and dates are in the language of this report. */
export function adoptLanguage(report: Report): void {
  texts = report.texts ?? {};
}

/** In the marks that the sample number of the language shows. `english` is such as "1,234.5". */
export function withMarks(english: string): string {
  const [, thousands = ",", decimals = "."] = /^1(\D*)234(\D+)5$/.exec(say("1,234.5")) ?? [];
  return english.replace(/[,.]/g, (mark) => (mark === "," ? thousands : decimals));
}

/**
 * As in src/base/util/message.hpp: `{name}`, and `{name:# row|# rows}` for one and for several. The English must be
 * one literal in double quotes, where scripts/translations finds it.
 */
export function say(english: string, values: Record<string, string | number> = {}): string {
  return (texts[english] ?? english).replace(/\{(\w+)(?::([^{}|]*)\|([^{}]*))?\}/g, (_, ...parts) => {
    const [name, one, several] = parts as [string, string | undefined, string | undefined];
    const value = values[name] ?? "";
    const shown = typeof value === "number" ? withMarks(value.toLocaleString("en-US")) : value;
    return ((shown === "1" ? one : several) ?? "#").replace("#", () => shown);
  });
}

/** For an element's `lang`. */
export const languageTag = (): string => say("en-GB");
