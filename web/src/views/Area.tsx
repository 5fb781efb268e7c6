import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Chart, Report } from "../report";
import { say } from "../translation";
import { ChartCard } from "./ChartCard";
import { DataTable } from "./DataTable";
import { Figures } from "./Figures";
import { LiveContext } from "./live";

/** The names of the report's sections, in the order of their first figure, table or chart. */
export function areasOf(report: Report): string[] {
  return [
    ...new Set(
      [...report.figures, ...Object.values(report.tables), ...Object.values(report.charts)].map(
        (part) => part.section,
      ),
    ),
  ].filter((name) => name !== "" && name !== "Overview");
}

/** The tables that the summary shows, and that their sections do not repeat. */
export const morningTables = ["morning_systems", "morning", "resolved", "excused", "morning_backlog"];

const pageSizes: Partial<Record<string, number>> = { buffer_factors: 14, morning_systems: 100, morning: 25 };

/** A table of the report, if it has that one. */
export function Part({ report, id }: { report: Report; id: string }): JSX.Element | null {
  const live = useContext(LiveContext);
  const table = report.tables[id];
  if (!table) return null;
  return (
    <DataTable
      table={table}
      source={table.left_out > 0 ? live?.pagesOf(id) : undefined}
      pageSize={pageSizes[id] ?? 10}
    />
  );
}

export function Area({
  report,
  name,
  figuresLast = false,
}: {
  report: Report;
  name: string;
  figuresLast?: boolean;
}): JSX.Element {
  const figures = <Figures figures={report.figures.filter((figure) => figure.section === name)} />;
  const groups = new Map<string, Chart[]>();
  for (const [id, chart] of Object.entries(report.charts)) {
    const group = chart.group || id;
    if (chart.section === name) groups.set(group, [...(groups.get(group) ?? []), chart]);
  }
  return (
    <div class="cards">
      {!figuresLast && figures}
      {[...groups].map(([group, charts]) => (
        <ChartCard key={group} charts={charts} />
      ))}
      {Object.entries(report.tables).map(
        ([id, table]) =>
          table.section === name && !morningTables.includes(id) && <Part key={id} id={id} report={report} />,
      )}
      {figuresLast && figures}
    </div>
  );
}
/** A report that is just its parts, in their order. */
export function Paper({ report }: { report: Report }): JSX.Element | null {
  return (
    report.paper && (
      <div class="cards paper">
        <Figures figures={report.figures.filter((figure) => figure.headline)} large />
        {report.letterhead.comment.length > 0 && (
          <div class="card wide">
            <h3>{say("Comment")}</h3>
            {report.letterhead.comment.map((paragraph, index) => (
              <p key={index}>{paragraph}</p>
            ))}
          </div>
        )}
        {report.paper.map((id) => {
          const chart = report.charts[id];
          return chart ? <ChartCard key={id} charts={[chart]} /> : <Part key={id} id={id} report={report} />;
        })}
      </div>
    )
  );
}
