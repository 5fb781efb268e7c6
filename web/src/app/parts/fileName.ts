import type { Report } from "../../report";

/** Leaves room for the user's folder within the 260 characters of a path on Windows. */
const longestSubject = 80;

/** "PRD_Basis-report_2026-03-12.pdf". The date is that of the data, or today if there is none. */
export function fileName(
  {
    system,
    title,
    selection,
    as_of,
  }: Pick<Report, "title"> & Partial<Pick<Report, "system" | "selection" | "as_of">>,
  extension: string,
  now = new Date(),
): string {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const words = wordsOf(`${title} ${selection ?? ""}`);
  const subject = Array.from(words.join("-")).slice(0, longestSubject).join("");
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const parts = [
    system && !words.includes(system) && wordsOf(system).join("-"),
    subject,
    (as_of ?? today).slice(0, 10),
  ];
  return `${parts.filter(Boolean).join("_")}.${extension}`;
}
