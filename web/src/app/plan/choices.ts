// What the user has chosen on the Plan page. It is kept in the address.
import { cellOf } from "../../report";
import type { Answer } from "../../views/useAnswer";
import type { Options } from "../api";
import { useReport, type Answered } from "../parts/useReport";
import type { Params } from "../route";
import { useSession } from "../session";

export const keepPrefix = "keep.";

export interface Choices {
  /** The plan without any choice. */
  plain: Answer<Answered>;
  /** Null while it is not known which choices apply. */
  options: Options | null;
  isAnyMade: boolean;
  /** The retentions whose class or export is gone, as pairs of key and days. They count again if it returns. */
  idle: [string, string][];
}

export function useChoices(params: Params): Choices {
  const session = useSession();
  const plain = useReport(session.hasFiles ? session.call("plan") : null);
  const plan = plain.value?.report.tables.plan;
  const known = plan?.rows.flatMap((row) => ["key", "own_key", "area"].map((key) => cellOf(plan, row, key)));
  const chosen = Object.entries(params)
    .filter(([name, days]) => name.startsWith(keepPrefix) && days.trim() !== "")
    .map(([name, days]): [string, string] => [name.slice(keepPrefix.length), days]);
  const idle = chosen.filter(([key]) => known && !known.includes(key));
  const keep = chosen.filter((each) => !idle.includes(each)).map((each) => each.join("="));
  const budget = params.budget ?? "";
  return {
    plain,
    options: plain.busy ? null : { keep, budget },
    isAnyMade: keep.length > 0 || budget !== "",
    idle,
  };
}
