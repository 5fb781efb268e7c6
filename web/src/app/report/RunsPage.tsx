import type { JSX } from "preact";
import { formatCell } from "../../format";
import { Part } from "../../views/Area";
import { ChartCard } from "../../views/ChartCard";
import { PageHead } from "../parts/PageHead";
import { Await, Empty, NeedsFiles } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import type { Route } from "../route";
import { useSession } from "../session";
import { Filters, filtersIn } from "./Filters";
import { RunList } from "./RunList";

const jobExports = "TBTCO or an SM37 list";

export function RunsPage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { search = "", sort = "" } = route.params;
  const order = { search, sort, descending: route.params.descending !== undefined };
  const filters = filtersIn(session, "runs", route.params);
  return (
    <>
      <PageHead
        title="Job runs"
        call={session.hasFiles ? session.call("runs", { ...filters, ...order, limit: "100000" }) : null}
      >
        Every run in the exports, the latest first. A workbook takes the first 100,000.
      </PageHead>
      <NeedsFiles what={jobExports}>
        <Filters command="runs" route={route} />
        <h2 class="unseen">Runs</h2>
        <RunList
          filters={filters}
          firstQuery={order}
          onQuery={(query) =>
            route.set({
              search: query.search || undefined,
              sort: query.sort || undefined,
              descending: query.descending ? "" : undefined,
            })
          }
        />
      </NeedsFiles>
    </>
  );
}

/** What ran between two times, on which work process. */
export function TimelinePage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { since = "", until = "", job, start } = route.params;
  const call = session.hasFiles ? session.call("timeline", { since, until }) : null;
  const answer = useReport(call);
  return (
    <>
      <PageHead title="Timeline" call={call}>
        {since && `${formatCell(since, "time")} to ${formatCell(until, "time")}`}
        {job && start && `. Marked: ${job}, which started at ${formatCell(start, "time")}`}
      </PageHead>
      <NeedsFiles what={jobExports}>
        <Await answer={answer}>
          {({ report, call: answered }) => (
            <LiveReport
              key={JSON.stringify(answered)}
              call={answered}
              marked={job ? { job, start } : undefined}
            >
              <h2 class="unseen">Runs in this time</h2>
              <div class="cards">
                {report.charts.timeline ? (
                  <ChartCard charts={[report.charts.timeline]} />
                ) : (
                  <Empty title="No timeline here">
                    <p class="muted">No run is known to the second in this time.</p>
                  </Empty>
                )}
                <Part id="late_starts" report={report} />
                <div class="wide">
                  <RunList filters={{ since, until }} />
                </div>
              </div>
            </LiveReport>
          )}
        </Await>
      </NeedsFiles>
    </>
  );
}
