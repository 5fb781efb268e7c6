import type { JSX } from "preact";
import { cellOf, type Cell, type Report } from "../../report";
import { Area, Part } from "../../views/Area";
import { ChartCard } from "../../views/ChartCard";
import { Findings } from "../../views/Findings";
import { PageHead } from "../parts/PageHead";
import { BasisDetails, Verdict } from "../parts/Results";
import { Await, NeedsFiles } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import { Memory } from "../plan/Memory";
import { backWith, href, type Route } from "../route";
import { useSession } from "../session";

const causes = "Technical tables";
/** These families have a report of their own. */
const reports: Partial<Record<string, string>> = {
  jobs: "job",
  spool: "spool",
  idocs: "IDoc",
  messages: "message",
};

/** `asked` is the family's id or label. */
function NextStep({ report, asked }: { report: Report; asked: string }): JSX.Element | null {
  const table = report.tables.database_families;
  const cell = (key: string): Cell | undefined => table?.rows[0] && cellOf(table, table.rows[0], key);
  const [family, needed] = [String(cell("id") ?? asked), cell("next_export")];
  if (needed)
    return (
      <p class="action">
        To learn what could go, add this on the <a href={href("")}>start page</a>: {needed}
      </p>
    );
  if (!reports[family] && !report.figures.some(({ section }) => section === causes)) return null;
  return (
    <p>
      {reports[family] && (
        <a class="button" href={href(`report/${family}`)}>
          Open the {reports[family]} report
        </a>
      )}{" "}
      <a class="button primary" href={backWith("plan", { area: family })}>
        Plan its retention
      </a>
    </p>
  );
}

function Overview({ report }: { report: Report }): JSX.Element {
  const urgent = { ...report, findings: report.findings.filter(({ rule }) => rule !== "database.family") };
  return (
    <>
      <div class="cards">
        {report.charts.database && <ChartCard charts={[report.charts.database]} />}
        <Part report={report} id="database_families" />
      </div>
      <Memory report={report} />
      {urgent.findings.length > 0 && (
        <section>
          <h2>Findings</h2>
          <Findings report={urgent} />
        </section>
      )}
      <section class="cards">
        {["database_growth", "database_risks", "database_tables"].map((id) => (
          <Part key={id} report={report} id={id} />
        ))}
      </section>
      {!report.charts.database && <Area report={report} name={causes} />}
    </>
  );
}

function Family({ report, family }: { report: Report; family: string }): JSX.Element {
  return (
    <>
      {report.findings.length > 0 && (
        <div>
          <Findings report={report} />
        </div>
      )}
      <NextStep report={report} asked={family} />
      <Area report={{ ...report, figures: [] }} name={causes} />
      <section class="cards">
        <Part report={report} id="database_tables" />
        <Part report={report} id="database_growth" />
      </section>
    </>
  );
}

/** Where the space is, or one family with its causes. */
export function DatabasePage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const family = route.params.family ?? "";
  const call = session.hasFiles ? session.call("database", { family }) : null;
  const answer = useReport(call);
  return (
    <>
      <PageHead title={answer.value?.report.title ?? "Database"} call={call}>
        {family ? (
          <a href={href("database")}>‹ The whole database</a>
        ) : (
          "Where the space is. Choose a family for its causes and its remedy."
        )}
      </PageHead>
      <NeedsFiles what="the list of the largest tables, from DB02, DBACOCKPIT or EarlyWatch">
        <Await answer={answer}>
          {({ report, call: answered }) => (
            <LiveReport key={JSON.stringify(answered)} call={answered}>
              <div class="results">
                <h2 class="unseen">Results</h2>
                <Verdict report={report} />
                {answered.options?.family ? (
                  <Family report={report} family={family} />
                ) : (
                  <Overview report={report} />
                )}
                <BasisDetails report={report} />
              </div>
            </LiveReport>
          )}
        </Await>
      </NeedsFiles>
    </>
  );
}
