// The sections of a long report, grouped by the reader's tasks.
import type { Report } from "../report";
import { say } from "../translation";

/** A section is known by the ids of its tables, charts and figures. */
const topics = [
  {
    title: () => say("Background jobs"),
    ids: /^(jobs|servers|late_starts|load_by_hour|housekeeping|replay)\b/,
  },
  { title: () => say("Interfaces"), ids: /^(idocs?|messages|traffic)[._]/ },
  {
    title: () => say("Data volume"),
    ids: /^(database_|table_sizes|spool|temse|joblogs|number_ranges)|_by_(age|status)$/,
  },
  { title: () => say("Clean-up"), ids: /^((plan|memory|levers|forecast|rates|limits)\b|archiv)/ },
  { title: () => say("Buffering"), ids: /^(buffer|statements|design|sim)(\b|_)/ },
];

/** So many tabs can be taken in at a glance, and fit in one line. */
const mostTabs = 7;

export interface Topic<Section> {
  title: string;
  sections: [Section, ...Section[]];
}

function placeOf(report: Report, section: string): number {
  const ids = [
    ...report.figures.map((figure) => [figure.key, figure] as const),
    ...Object.entries(report.tables),
    ...Object.entries(report.charts),
  ]
    .filter(([, part]) => part.section === section)
    .map(([id]) => id);
  return topics.findIndex((topic) => ids.some((id) => topic.ids.test(id)));
}

/** A section of a short report, and one that belongs to no task, is a topic by itself. */
export function topicsOf<Section extends { name?: string; title: string }>(
  report: Report,
  sections: Section[],
): Topic<Section>[] {
  const alone = (section: Section): Topic<Section> => ({ title: section.title, sections: [section] });
  if (sections.length <= mostTabs) return sections.map(alone);
  const places = sections.map(({ name }) => (name === undefined ? -1 : placeOf(report, name)));
  const grouped = topics.flatMap(({ title }, place): Topic<Section>[] => {
    const [first, ...others] = sections.filter((_, i) => places[i] === place);
    if (!first) return [];
    return [others.length > 0 ? { title: title(), sections: [first, ...others] } : alone(first)];
  });
  const rest = sections.filter((_, i) => places[i] === -1).map(alone);
  // The findings stay in front.
  return [...rest.slice(0, 1), ...grouped, ...rest.slice(1)];
}
