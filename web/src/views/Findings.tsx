import type { JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Plot } from "../charts/Plot";
import { formatNumber } from "../format";
import type { Chart, Finding, Report, Severity } from "../report";
import { say } from "../translation";
import { ChartNote } from "./ChartCard";
import { LiveContext } from "./live";

const severities = (): Record<Severity, string> => ({
  critical: say("Critical"),
  warning: say("Warning"),
  info: say("Note"),
});
const firstShown = 25;

export function Badge({ severity }: { severity: Severity }): JSX.Element {
  return <span class={`badge ${severity}`}>{severities()[severity]}</span>;
}

/** The list clears its filters for it. The web app needs the address for its pages, so no link can do this. */
export function openFinding(event: Event, index: number): void {
  event.preventDefault();
  dispatchEvent(new CustomEvent("finding", { detail: index }));
}

function FindingCard({
  finding,
  chart,
  id,
  opened,
  beneath,
}: {
  finding: Finding;
  chart: Chart | undefined;
  id: string;
  opened: boolean;
  beneath: JSX.Element[];
}): JSX.Element {
  const [open, setOpen] = useState(opened);
  const live = useContext(LiveContext);
  const links = [live?.findingLink(finding), live?.acceptLink(finding)].flatMap((link) =>
    link && link.href !== location.hash ? [link] : [],
  );
  return (
    <details
      id={id}
      class={`finding ${finding.severity}`}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Badge severity={finding.severity} />
        <span class="finding-text">
          <strong>
            {finding.system && finding.system !== finding.subject && `${finding.system}: `}
            {finding.title}: <code>{finding.subject_label}</code>
          </strong>
          <span>{finding.summary}</span>
          {beneath.length > 0 && (
            <span class="muted">
              {say("With it: {findings:# more finding|# more findings} of the same cause", {
                findings: beneath.length,
              })}
            </span>
          )}
        </span>
      </summary>
      <div class="finding-body">
        {finding.accepted && (
          <p>
            <strong>{say("Accepted:")} </strong>
            {finding.accepted}
          </p>
        )}
        {finding.steps.length > 0 ? (
          <ol class="action">
            {finding.steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        ) : (
          <p class="action">
            <strong>{say("Next step")} </strong>
            {finding.action}
          </p>
        )}
        {links.length > 0 && (
          <p class="buttons">
            {links.map(({ href, label }) => (
              <a key={href} class="button" href={href}>
                {label}
              </a>
            ))}
          </p>
        )}
        <dl class="facts">
          {[
            ...finding.facts,
            ...(finding.owner && !finding.evidence.owner
              ? [{ label: say("Owner"), display: finding.owner }]
              : []),
          ].map((fact) => (
            <div key={fact.label} class={fact.display.length > 34 ? "long" : ""}>
              <dt>{fact.label}</dt>
              <dd>{fact.display}</dd>
            </div>
          ))}
        </dl>
        {open && chart && (
          <div>
            <h3>{[chart.group, chart.title].filter(Boolean).join(": ")}</h3>
            <Plot chart={chart} focus={finding.focus} />
            <ChartNote chart={chart} />
          </div>
        )}
        {open && beneath}
      </div>
    </details>
  );
}

export function Findings({ report }: { report: Report }): JSX.Element {
  const [severity, setSeverity] = useState<Severity | null>(null);
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(firstShown);
  const [target, setTarget] = useState<{ index: number } | null>(null);
  useEffect(() => {
    const show = (event: Event): void => {
      setSeverity(null);
      setSearch("");
      setTarget({ index: (event as CustomEvent<number>).detail });
    };
    addEventListener("finding", show);
    return () => removeEventListener("finding", show);
  }, []);
  useLayoutEffect(() => {
    const found = target && document.getElementById(`finding-${target.index}`);
    found?.setAttribute("open", "");
    found?.scrollIntoView();
    found?.querySelector("summary")?.focus();
  }, [target]);
  const wanted = search.trim().toLowerCase();
  const shown = report.findings
    .map((finding, index) => ({ finding, index }))
    .filter(
      ({ finding }) =>
        (wanted !== "" || !finding.under) &&
        (severity ?? finding.severity) === finding.severity &&
        [
          finding.system,
          finding.title,
          finding.subject_label,
          finding.summary,
          finding.rule,
          finding.action,
          finding.owner,
          ...finding.facts.map(({ display }) => display),
        ]
          .join(" ")
          .toLowerCase()
          .includes(wanted),
    );
  const card = (finding: Finding, id: string): JSX.Element => (
    <FindingCard
      key={id}
      id={id}
      finding={finding}
      chart={report.charts[finding.chart ?? ""]}
      opened={id === "finding-0"}
      beneath={report.findings
        .filter(
          (other) =>
            other.under === `${finding.system ? `${finding.system}/` : ""}${finding.rule}:${finding.subject}`,
        )
        .map((other, index) => card(other, `${id}-${index}`))}
    />
  );
  const chip = (value: Severity | null, label: string): JSX.Element | null => {
    const count = report.findings.filter(
      (finding) => !finding.under && (value ?? finding.severity) === finding.severity,
    ).length;
    return count === 0 ? null : (
      <button
        key={label}
        type="button"
        class="button"
        aria-pressed={severity === value}
        onClick={() => setSeverity(value)}
      >{`${label} ${formatNumber(count)}`}</button>
    );
  };
  return (
    <>
      {report.findings.length > 3 && (
        <div class="toolbar">
          {chip(null, say("All"))}
          {(Object.keys(severities()) as Severity[]).map((each) => chip(each, severities()[each]))}
          <input
            type="search"
            placeholder={say("Filter")}
            aria-label={say("Filter findings")}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </div>
      )}
      {shown.slice(0, limit).map(({ finding, index }) => card(finding, `finding-${index}`))}
      {shown.length === 0 && (
        <p class="card muted">
          {report.findings.length > 0 ? say("No finding matches.") : say("No findings in what was exported.")}
        </p>
      )}
      {shown.length > limit && (
        <p class="more">
          <button type="button" class="button" onClick={() => setLimit(limit * 4)}>
            {say("Show more")}
          </button>
          {say("{shown} of {all} findings", { shown: limit, all: shown.length })}
        </p>
      )}
      {report.findings_left_out > 0 && (
        <p class="note">
          {say(
            "This page leaves out the {findings:# least urgent finding|# least urgent findings}. JSON and CSV have all of them.",
            { findings: report.findings_left_out },
          )}
        </p>
      )}
      {report.accepted.length > 0 && (
        <h3 class="subheading">{say("Accepted in the config, and not rated")}</h3>
      )}
      {report.accepted.map((finding, index) => card(finding, `accepted-${index}`))}
    </>
  );
}
