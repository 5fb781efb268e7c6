import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../report";
import type { Call } from "../api";
import { PageHead, Tabs } from "../parts/PageHead";
import { Results } from "../parts/Results";
import { Await, Empty } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import { backTo, type Route } from "../route";

const tabs = [
  {
    path: "advice",
    label: "Advice",
    about: "Which tables to buffer and which not, ranked by the database time saved.",
  },
  {
    path: "design",
    label: "A new table",
    about: "Answer these, and get the setting for a table that does not exist yet.",
  },
  {
    path: "statement",
    label: "A statement",
    about: "Whether a statement uses the buffer, bypasses it or scans it.",
  },
  {
    path: "simulator",
    label: "Simulator",
    about: "Every kind of buffering on one workload, and one unit's states on each server.",
  },
];

export function BufferingHead({
  route,
  call,
  title,
}: {
  route: Route;
  call: Call | null;
  title?: string;
}): JSX.Element {
  const shown = tabs.find(({ path }) => path === route.path[1]) ?? tabs[0];
  return (
    <>
      <PageHead title={title ?? "Table buffering"} call={call}>
        {shown?.about}
      </PageHead>
      <Tabs
        label="Buffering"
        tabs={tabs.map((tab) => ({
          label: tab.label,
          href: backTo(`buffering/${tab.path}`),
          current: tab === shown,
        }))}
      />
    </>
  );
}

/** A design's evidence stands in its tables too. */
function withoutRepeatedFactors(report: Report): Report {
  return report.tables.buffer_factors
    ? { ...report, findings: report.findings.map((finding) => ({ ...finding, facts: [] })) }
    : report;
}

interface Props {
  route: Route;
  call: Call | null;
  /** What to say without a call. */
  nothing?: string;
  /** The sections to show before the others. */
  first?: string[];
  wide?: boolean;
  /** The call's file is made from a form, so its lines mean nothing to the user. */
  generated?: boolean;
  children: ComponentChildren;
}

/** A form, and beside it the answer to it. */
export function Bench({
  route,
  call,
  nothing,
  first,
  wide = false,
  generated,
  children,
}: Props): JSX.Element {
  const answer = useReport(call, generated);
  return (
    <>
      <BufferingHead route={route} call={call} />
      <div class={`workbench ${wide ? "wide-form" : ""}`}>
        <div class="form">{children}</div>
        {call ? (
          <Await answer={answer}>
            {({ report, call: answered }) => (
              <LiveReport call={answered} hasLinks={false}>
                <Results report={withoutRepeatedFactors(report)} first={first} />
              </LiveReport>
            )}
          </Await>
        ) : (
          <Empty title="Nothing to check yet">
            <p class="muted">{nothing}</p>
          </Empty>
        )}
      </div>
    </>
  );
}
