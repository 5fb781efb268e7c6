import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../report";
import { adoptLanguage } from "../../translation";
import { LiveContext, type Live } from "../../views/live";
import { useAnswer, type Answer } from "../../views/useAnswer";
import { inWordsOfForm, reportOf, type Call } from "../api";
import { cellLink, findingLink } from "../links";
import { href } from "../route";
import { inLanguage, useSession } from "../session";

export interface Answered {
  report: Report;
  call: Call;
}

/**
 * The report of a call, asked for again when the call or the files change. A `generated` call has a file that a form
 * has made.
 */
export function useReport(asked: Call | null, generated = false): Answer<Answered> {
  const session = useSession();
  const version = session.workspace?.version;
  const call = asked && inLanguage(session, asked);
  const answer = useAnswer(call && JSON.stringify([call, call.workspace && version]), async (signal) => {
    if (!call) throw new Error("There is nothing to ask.");
    const report = await reportOf(call, signal).catch((error: unknown) => {
      if (generated) inWordsOfForm(error, call.files?.[0]?.text ?? "");
      throw error;
    });
    return { report, call };
  });
  if (answer.value) adoptLanguage(answer.value.report);
  return answer;
}

/** Gives the views within it their links, and the rest of their long tables. */
export function LiveReport({
  call,
  moveJob,
  marked,
  hasLinks = call.workspace !== undefined,
  children,
}: { call: Call; hasLinks?: boolean; children: ComponentChildren } & Pick<
  Live,
  "moveJob" | "marked"
>): JSX.Element {
  const { rules } = useSession().catalog;
  const live: Live = {
    moveJob,
    marked,
    pagesOf: (id) => async (query, signal) => {
      const { tables, metrics } = await reportOf(call, signal, { page: { table: id, ...query } });
      const table = tables[id];
      if (!table) throw new Error("The table is gone.");
      return { table, matches: Number(metrics["page.matches"]) };
    },
    cellLink: (key, cell) => (hasLinks ? cellLink(key, cell, rules) : undefined),
    findingLink: (finding) => (hasLinks ? findingLink(finding) : undefined),
    acceptLink: ({ rule, subject, accepted, system }) =>
      hasLinks && !accepted
        ? { label: "Accept this finding", href: href("settings", { rule, subject, of: system ?? undefined }) }
        : undefined,
  };
  return <LiveContext.Provider value={live}>{children}</LiveContext.Provider>;
}
