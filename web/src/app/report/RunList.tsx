import type { JSX } from "preact";
import { DataTable } from "../../views/DataTable";
import type { PageQuery, PageSource } from "../../views/live";
import { reportOf, type Options } from "../api";
import { Await } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import { useSession } from "../session";

const pageSize = 25;

function pageOptions({ search, sort, descending }: PageQuery): Options {
  return { search, sort, descending };
}

/** Any number of runs, of which the server sends one page at a time. */
export function RunList({
  filters,
  firstQuery,
  onQuery,
}: {
  filters: Options;
  firstQuery?: Partial<PageQuery>;
  onQuery?: (query: PageQuery) => void;
}): JSX.Element {
  const session = useSession();
  const answer = useReport(session.call("runs", { ...filters, limit: String(pageSize) }));
  return (
    <Await answer={answer}>
      {({ report, call }) => {
        const source: PageSource = async (query, signal) => {
          const options = { ...call.options, ...pageOptions(query), offset: String(query.offset) };
          const { tables, metrics } = await reportOf({ ...call, options }, signal);
          if (!tables.runs) throw new Error("The answer has no runs.");
          return { table: { ...tables.runs, left_out: 0 }, matches: Number(metrics["runs.rows"]) };
        };
        return (
          <LiveReport key={JSON.stringify(call)} call={call}>
            {report.tables.runs && (
              <DataTable
                table={{
                  ...report.tables.runs,
                  title: "Runs",
                  note: "A job leads to its details, a time to the timeline around it, and a runtime to why the run ended when it did.",
                }}
                source={source}
                pageSize={pageSize}
                unsortable={["reason", "job_count"]}
                onQuery={onQuery}
                firstQuery={firstQuery}
                searched="Job, status, reason, scheduler or server"
              />
            )}
          </LiveReport>
        );
      }}
    </Await>
  );
}
