import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../report";
import { say } from "../../translation";
import { sectionsOf } from "../../views/ReportView";
import { Summary } from "../../views/Summary";
import { topicsOf } from "../../views/topics";
import { Tabs } from "../parts/PageHead";
import { href, type Route } from "../route";

/** A report with one section at a time. The first has the summary, the findings and `children`. */
export function ReportTabs({
  report,
  route,
  children,
}: {
  report: Report;
  route: Route;
  children?: ComponentChildren;
}): JSX.Element {
  const sections = sectionsOf(report);
  const shown = sections.find(({ id }) => id === route.params.section) ?? sections[0];
  const topics = topicsOf(report, sections);
  const topic = topics.find((each) => shown && each.sections.includes(shown));
  const linkTo = (section: string): string => href(route.path.join("/"), { ...route.params, section });
  return (
    <>
      <Tabs
        label="Sections"
        tabs={topics.map((each) => ({
          label: each.sections[0].id === "findings" ? say("Summary") : each.title,
          href: linkTo(each.sections[0].id),
          current: each === topic,
        }))}
      />
      {topic && topic.sections.length > 1 && (
        <nav class="subsections" aria-label={topic.title}>
          {topic.sections.map(({ id, title }) => (
            <a key={id} href={linkTo(id)} aria-current={id === shown?.id ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      )}
      {shown?.id === "findings" && <Summary report={report} basis={linkTo("basis")} />}
      <section key={`${shown?.id ?? ""} ${report.selection ?? ""}`}>
        <h2 class={shown?.id === "findings" ? "" : "unseen"}>{shown?.title}</h2>
        {shown?.content}
      </section>
      {shown?.id === "findings" && children}
    </>
  );
}
