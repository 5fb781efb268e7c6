import type { JSX } from "preact";
import { formatCell } from "../../format";
import { fullTitle } from "../../report";
import { Area } from "../../views/Area";
import { PageHead } from "../parts/PageHead";
import { Await, NeedsFiles } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import { href, type Route } from "../route";
import { useSession } from "../session";
import { Filters, filtersIn } from "./Filters";
import { ReportTabs } from "./ReportTabs";
import { RunList } from "./RunList";

const titles: Partial<Record<string, string>> = {
  morning: "Morning check",
  jobs: "Jobs",
  spool: "Spool",
  idocs: "IDocs",
  messages: "PI/PO messages",
};

/** The whole report, or that of one area with its filters. */
export function ReportPage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const area = route.path.find((part) => titles[part]);
  const filters = area ? filtersIn(session, area, route.params) : {};
  const call = session.hasFiles ? session.call(area ?? "report", filters) : null;
  const answer = useReport(call);
  const { job, type, interface: messageInterface } = route.params;
  const asOf = answer.value?.report.as_of;
  return (
    <>
      <PageHead
        title={
          (job ??
            type ??
            messageInterface ??
            (area === "morning" ? answer.value?.report.title : undefined) ??
            titles[area ?? ""]) ||
          (answer.value ? fullTitle(answer.value.report) : "Basis report")
        }
        call={call}
      >
        {area && area !== "morning" && (
          <>
            <a href={href("report")}>Report</a> › <a href={href(`report/${area}`)}>{titles[area]}</a> ·{" "}
          </>
        )}
        {asOf &&
          `As of ${formatCell(asOf, "time")} · ${answer.value?.report.zone ?? "no time zone given, so times are used as exported"}`}
      </PageHead>
      <NeedsFiles what="an export such as TBTCO, an SM37 list, TSP01, EDIDC, BC_MSG or ST10">
        {area && <Filters command={area} route={route} />}
        <Await answer={answer}>
          {({ report, call: answered }) => (
            <LiveReport key={JSON.stringify(answered)} call={answered}>
              <ReportTabs report={report} route={route}>
                {area === "jobs" && job && (
                  <section>
                    <h2>Its runs</h2>
                    <RunList filters={filters} />
                  </section>
                )}
                {area && area !== "jobs" && area !== "morning" && report.figures[0] && (
                  <section>
                    <h2>{report.section_words[report.figures[0].section] ?? report.figures[0].section}</h2>
                    <Area report={report} name={report.figures[0].section} />
                  </section>
                )}
              </ReportTabs>
            </LiveReport>
          )}
        </Await>
      </NeedsFiles>
    </>
  );
}
