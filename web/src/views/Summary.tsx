import type { JSX } from "preact";
import type { Report } from "../report";
import { say } from "../translation";
import { morningTables, Paper, Part } from "./Area";
import { ChartCard } from "./ChartCard";
import { Figures } from "./Figures";
import { Badge, openFinding } from "./Findings";

const ratings = (): Record<Report["rating"], string> => ({
  unrated: say("Not rated"),
  green: say("Green"),
  yellow: say("Yellow"),
  red: say("Red"),
});
const topActions = 5;

export function Summary({ report, basis = "#basis" }: { report: Report; basis?: string }): JSX.Element {
  const top = [...report.findings.entries()]
    .filter(([, finding]) => finding.severity !== "info" && !finding.under)
    .slice(0, topActions);
  const rejected = report.inputs.reduce((sum, input) => sum + input.rejected, 0);
  const doubts = [
    rejected > 0 && say("{rows:# rejected row|# rejected rows}", { rows: rejected }),
    report.warnings.length > 0 &&
      say("{warnings:# input warning|# input warnings}", { warnings: report.warnings.length }),
    report.skipped_files.length > 0 &&
      say("{files:# skipped file|# skipped files}", { files: report.skipped_files.length }),
    report.gaps.length > 0 && say("{gaps:# open question|# open questions}", { gaps: report.gaps.length }),
  ].filter(Boolean);
  const lateEnd = report.charts.late_end_timeline;
  const figures = <Figures figures={report.figures.filter((figure) => figure.headline)} large />;
  return (
    <>
      <div class={`verdict ${report.rating}`}>
        {!report.estimate && !(report.paper && report.rating === "unrated") && (
          <span class="rating">{ratings()[report.rating]}</span>
        )}
        <div>
          <strong>{report.verdict}</strong>
          {report.selection && <p>{say("Only {selection}.", { selection: report.selection })}</p>}
          {doubts.length > 0 && (
            <p>
              <a href={basis}>{say("Please note: {doubts}.", { doubts: doubts.join(", ") })}</a>
            </p>
          )}
        </div>
      </div>
      <Paper report={report} />
      {report.tables.areas ? (
        <div class="cards paper">
          <Part report={report} id="areas" />
          <Part report={report} id="changes" />
        </div>
      ) : (
        !report.paper && figures
      )}
      {report.tables.morning && (
        <div class="cards paper">
          {morningTables.map((id) => (
            <Part key={id} report={report} id={id} />
          ))}
        </div>
      )}
      {top.length > 0 && !report.tables.morning && (
        <div class="card">
          <h2>{say("Do these first")}</h2>
          <ol class="actions">
            {top.map(([index, finding]) => (
              <li key={index}>
                <div>
                  <Badge severity={finding.severity} />
                  <a href={`#finding-${index}`} onClick={(event) => openFinding(event, index)}>
                    {finding.title}: <code>{finding.subject_label}</code>
                  </a>
                  <p class="muted">{finding.summary}</p>
                </div>
                <p>
                  {finding.action}
                  {finding.owner && (
                    <span class="muted">{` ${say("Owner: {owner}.", { owner: finding.owner })}`}</span>
                  )}
                </p>
              </li>
            ))}
          </ol>
        </div>
      )}
      {lateEnd && report.findings.some(({ rule }) => rule === "job.late_end") && (
        <div class="cards paper">
          <ChartCard charts={[lateEnd]} />
        </div>
      )}
      {report.tables.areas && figures}
    </>
  );
}
