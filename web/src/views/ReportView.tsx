import { Fragment, type JSX } from "preact";
import { formatCell } from "../format";
import { fullTitle, type Report } from "../report";
import { say } from "../translation";
import { Area, areasOf } from "./Area";
import { Basis } from "./Basis";
import { Findings } from "./Findings";
import { Summary } from "./Summary";
import { topicsOf } from "./topics";

export function sectionsOf(
  report: Report,
): { id: string; name?: string; title: string; content: JSX.Element }[] {
  const basis = { id: "basis", title: say("Data and assumptions"), content: <Basis report={report} /> };
  if (report.paper) return [basis];
  return [
    ...(report.estimate && report.findings.length === 0
      ? []
      : [{ id: "findings", title: say("Findings"), content: <Findings report={report} /> }]),
    ...areasOf(report).map((name) => ({
      id: name.toLowerCase().replace(/\W+/g, "-"),
      name,
      title: report.section_words[name] ?? name,
      content: <Area report={report} name={name} />,
    })),
    basis,
  ];
}

export function ReportView({ report }: { report: Report }): JSX.Element {
  const topics = topicsOf(report, sectionsOf(report)).map((topic) => ({
    ...topic,
    anchor: `${topic.sections.length > 1 ? "from-" : ""}${topic.sections[0].id}`,
  }));
  const { logo, provider } = report.letterhead;
  return (
    <>
      <header class="bar">
        <div class="page">
          <a class="brand" href="#summary">
            basiscope
          </a>
          <nav aria-label={say("Sections")}>
            <a href="#summary">{say("Summary")}</a>
            {topics.map(({ anchor, title }) => (
              <a key={anchor} href={`#${anchor}`}>
                {title}
              </a>
            ))}
          </nav>
        </div>
      </header>
      <main class="page">
        <section id="summary">
          {logo && <img class="logo" src={logo} alt={provider ?? say("Logo")} />}
          <h1>{fullTitle(report)}</h1>
          {provider && <p class="muted as-of">{say("From {provider}", { provider })}</p>}
          {report.as_of && (
            <p class="muted as-of">
              {say("As of {time}", { time: formatCell(report.as_of, "time") })} ·{" "}
              {report.zone ?? say("no time zone given, so times are used as exported")}
            </p>
          )}
          <Summary report={report} />
        </section>
        {topics.map((topic) => (
          <Fragment key={topic.anchor}>
            {topic.sections.length > 1 && (
              <nav id={topic.anchor} class="subsections topic" aria-label={topic.title}>
                <strong>{topic.title}</strong>
                {topic.sections.map(({ id, title }) => (
                  <a key={id} href={`#${id}`}>
                    {title}
                  </a>
                ))}
              </nav>
            )}
            {topic.sections.map(({ id, title, content }) => (
              <section key={id} id={id}>
                <h2>{title}</h2>
                {content}
              </section>
            ))}
          </Fragment>
        ))}
      </main>
      <footer class="page muted">
        {say(
          "Made offline by basiscope {version}. Check a finding in the system before you delete anything.",
          { version: report.version },
        )}
        {report.translation_note && <p>{report.translation_note}</p>}
      </footer>
    </>
  );
}
