// What a user types into a form, on its way into a TOML file, and the errors on their way back.

/** "1.000" is a thousand to some, and one to others. */
export const isAmbiguous = (text: string): boolean => /^[1-9]\d{0,2}\.\d{3}$/.test(text.trim());

/** Thousands may be grouped as the app shows them, and the field's own `unit` may follow. Nothing for other text. */
export function numberIn(typed: string, unit = ""): number | undefined {
  const whole = typed.trim();
  const text = (
    unit && whole.toLowerCase().endsWith(unit.toLowerCase()) ? whole.slice(0, -unit.length) : whole
  ).trim();
  const isGrouped = /^[1-9]\d{0,2}(([, '’]\d{3})+(\.\d+)?|(\.\d{3}){2,})\s*[km]?$/i.test(text);
  const plain = isGrouped
    ? text.replace(/\..*\./.test(text) ? /\./g : /[, '’]/g, "")
    : text.replace(",", ".");
  const [, digits, suffix = ""] = /^(\d+\.?\d*|\.\d+)\s*([km]?)$/i.exec(plain) ?? [];
  if (!digits || isAmbiguous(text)) return undefined;
  return Number(digits + ({ k: "e3", m: "e6" }[suffix.toLowerCase()] ?? ""));
}

/**
 * The engine's `message` about a line of `file`, for a user who has seen only the form that made the file. A field's
 * label is the comment at the end of its line, or else what `labelOf` has for its key.
 */
export function withLabel(
  message: string,
  file: string,
  line: number,
  labelOf: (key: string) => string | undefined = () => undefined,
): string {
  const lines = file.split("\n").slice(0, line);
  if (lines.at(-1)?.startsWith("[")) return message;
  // A list may have a line for each item.
  const key = lines.flatMap((each) => /^"?([\w.]+)"? *=/.exec(each)?.[1] ?? []).at(-1);
  const label = key && (labelOf(key) ?? / {2}# ([^"]+)$/.exec(lines.at(-1) ?? "")?.[1]);
  if (!label || message.includes(`“${label}”`)) return message;
  const isNamedFirst = message.toLowerCase().startsWith(`${key.toLowerCase()} `);
  return isNamedFirst ? `“${label}”${message.slice(key.length)}` : `“${label}”: ${message}`;
}
