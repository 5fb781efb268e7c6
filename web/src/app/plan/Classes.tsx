import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { cellOf, type Cell } from "../../report";
import type { Answered } from "../parts/useReport";
import type { Route } from "../route";
import { keepPrefix } from "./choices";
import { ClassCard } from "./ClassCard";

const mostCards = 6;

/** The largest gain first. The order changes only with the budget, so that no card moves while it is dragged. */
export function Classes({
  answered: { report, call },
  route,
}: {
  answered: Answered;
  route: Route;
}): JSX.Element | null {
  const order = useRef({ budget: "", keys: [] as string[] });
  const plan = report.tables.plan;
  if (!plan) return null;
  const cell = (row: Cell[], key: string): Cell => cellOf(plan, row, key);
  const ownKey = (row: Cell[]): string => String(cell(row, "own_key"));
  const ranks = (row: Cell[]): number[] =>
    [cell(row, "area") === route.params.area, cell(row, "memory_bytes"), cell(row, "disk_bytes")].map(Number);
  const byGain = [...plan.rows].sort(
    (a, b) =>
      ranks(b)
        .map((rank, i) => rank - (ranks(a)[i] ?? 0))
        .find(Boolean) ?? 0,
  );
  const budget = String(call.options?.budget ?? "");
  const before = budget === order.current.budget ? order.current.keys : [];
  order.current = { budget, keys: [...new Set([...before, ...byGain.map(ownKey)])] };
  const rows = order.current.keys.flatMap((key) => plan.rows.filter((row) => ownKey(row) === key));
  const wanted = (row: Cell[]): string | undefined => route.params[keepPrefix + ownKey(row)];
  const cards = rows.map((row) => (
    <ClassCard
      key={ownKey(row)}
      plan={plan}
      row={row}
      ages={report.charts[`ages:${String(cell(row, "key"))}`]}
      wanted={wanted(row)}
      keep={(days) => route.set({ [keepPrefix + ownKey(row)]: days })}
    />
  ));
  // A drag can move the budget's cuts to other classes.
  const cuts = rows.map((row, i) =>
    budget && wanted(row) === undefined && cell(row, "removable_rows") ? i + 1 : 0,
  );
  const shown = cards.length > mostCards + 2 ? Math.max(mostCards, ...cuts) : cards.length;
  return (
    <>
      <div class="cards">{cards.slice(0, shown)}</div>
      {shown < cards.length && (
        <details class="basis">
          <summary>{cards.length - shown} more, with a smaller gain</summary>
          <div class="cards">{cards.slice(shown)}</div>
        </details>
      )}
    </>
  );
}
