import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../report";
import { say } from "../../translation";
import { Area, areasOf } from "../../views/Area";
import { Basis } from "../../views/Basis";
import { Figures } from "../../views/Figures";
import { Findings } from "../../views/Findings";

export function Verdict({ report }: { report: Report }): JSX.Element {
  return (
    <>
      {report.verdict && (
        <div class={`verdict ${report.rating}`} role="status">
          <strong>{report.verdict}</strong>
        </div>
      )}
      {report.warnings.map(({ message }) => (
        <p key={message} class="caution">
          {message}
        </p>
      ))}
      {!report.paper && <Figures figures={report.figures.filter((figure) => figure.headline)} large />}
    </>
  );
}

export function BasisDetails({ report }: { report: Report }): JSX.Element {
  return (
    <details class="basis">
      <summary>{say("Data and assumptions")}</summary>
      <Basis report={report} />
    </details>
  );
}

interface Props {
  report: Report;
  /** The sections to show before the others. */
  first?: string[];
  children?: ComponentChildren;
}

/** A short report on one page, beside a form. `children` come after the verdict. */
export function Results({ report, first = [], children }: Props): JSX.Element {
  const withoutHeadlines = { ...report, figures: report.figures.filter((figure) => !figure.headline) };
  const areas = areasOf(withoutHeadlines).sort(
    (a, b) => Number(first.includes(b)) - Number(first.includes(a)),
  );
  const findings = report.findings.length > 0 && (
    <div>
      <Findings report={report} />
    </div>
  );
  return (
    <div class="results">
      <h2 class="unseen">Results</h2>
      <Verdict report={report} />
      {children}
      {findings}
      {areas.map((name) => (
        <Area key={name} report={withoutHeadlines} name={name} figuresLast />
      ))}
      <BasisDetails report={report} />
    </div>
  );
}
