import { render } from "preact";
import type { Report } from "./report";
import { adoptLanguage, languageTag } from "./translation";
import { ReportView } from "./views/ReportView";

const data = document.getElementById("report")?.textContent;
const root = document.getElementById("app");
if (data && root) {
  const report = JSON.parse(data) as Report;
  adoptLanguage(report);
  document.documentElement.lang = languageTag();
  document.title = `${report.title} · basiscope`;
  render(<ReportView report={report} />, root);
}
