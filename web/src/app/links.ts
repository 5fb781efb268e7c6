// Where findings and cells lead.
import { toMillis } from "../format";
import type { Cell, Finding, PageLink } from "../report";
import type { Link } from "../views/live";
import type { Catalog } from "./api";
import { backWith, href, type Params } from "./route";

function timelineAround(from: Cell, to: Cell, run: Partial<Params> = {}): string {
  const hourFrom = (time: Cell, hours: number): string =>
    new Date(toMillis(time) + hours * 3_600_000).toISOString().slice(0, 19);
  return href("timeline", { since: hourFrom(from, -1), until: hourFrom(to, 1), ...run });
}

const isMoment = (cell: Cell): boolean => typeof cell === "string" && cell.includes("T");

/** The option `job` takes one job. A family of jobs is a pattern, which `name` takes. */
function hrefOf({ page, options: { job, ...others } }: PageLink, system?: string): string {
  if (page === "plan") return backWith(page, { ...others, system });
  return href(page, { [job?.includes("*") ? "name" : "job"]: job, ...others, system });
}

/** For a row that stands for a finding. */
function ruleLink(link: PageLink | undefined, subject: string, system?: string): string {
  if (!link) return href("report", { system });
  const options = Object.entries(link.options).map(
    ([name, value]) => [name, value === "{subject}" ? subject : value] as const,
  );
  return hrefOf({ page: link.page, options: Object.fromEntries(options) }, system);
}

export function cellLink(
  key: string,
  cell: (key: string) => Cell,
  rules: Catalog["rules"],
): string | undefined {
  const text = String(cell(key));
  const system = cell("system")?.toString();
  if (key === "system") return href("history", { system });
  if (key === "top_issue" && system) return href("report", { system });
  if ((key === "subject" || key === "job") && cell("rule_id"))
    return ruleLink(rules.find(({ id }) => id === cell("rule_id"))?.link, text, system);
  // An excuse can stand for several jobs, or for a file, which has no time.
  if (cell("severity") === "excused" && (text.includes(", ") || !cell("time"))) return undefined;
  if (key === "runtime_s" && cell("job_count") !== null && isMoment(cell("start"))) {
    const start = String(cell("start"));
    return href("report/jobs", { job: String(cell("job")), since: start, until: start });
  }
  if (key === "class" && cell("gone_rows") !== null) return backWith("plan", {});
  if (key === "job") return hrefOf({ page: "report/jobs", options: { job: text } }, system);
  if (key === "family" && cell("id") && cell("risk")) return href("database", { family: String(cell("id")) });
  if (key === "type") return href("report/idocs", { type: text });
  if (key === "interface" && cell("blocked") !== null) return href("report/messages", { interface: text });
  if (key === "table" && cell("advice") !== null) return href("buffering/advice", { name: text });
  if ((key === "start" || key === "planned") && isMoment(text)) {
    const [planned, start] = [cell("planned"), cell("start")];
    if (!isMoment(start)) return timelineAround(text, text);
    const from = isMoment(planned) && String(planned) < String(start) ? planned : start;
    return timelineAround(from, start, { job: cell("job")?.toString(), start: String(start) });
  }
  return undefined;
}

export function findingLink({ focus, link, system: name }: Finding): Link | undefined {
  const system = name ?? undefined;
  if (focus)
    return {
      label: "Open the timeline and its runs",
      href: timelineAround(focus.from, focus.to, { system }),
    };
  return link ? { label: link.label, href: hrefOf(link, system) } : undefined;
}
