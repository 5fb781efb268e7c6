import type { ComponentChild, JSX } from "preact";
import { formatNumber } from "../format";
import type { Report, Table } from "../report";
import { say } from "../translation";
import { DataTable } from "./DataTable";

function inputsTable(report: Report): Table {
  const text = (label: string): Table["columns"][number] => ({ key: label, label, unit: "text" });
  const count = (label: string): Table["columns"][number] => ({ key: label, label, unit: "count" });
  return {
    title: say("Inputs"),
    section: "",
    note: "",
    left_out: 0,
    columns: [
      text(say("File")),
      text(say("Read as")),
      text(say("Format")),
      text(say("Encoding")),
      count(say("Rows used")),
      count(say("Rejected")),
      text(say("Skipped")),
    ],
    rows: report.inputs.map((input) => [
      input.file,
      input.table,
      input.format,
      input.encoding,
      input.rows,
      input.rejected,
      Object.entries(input.skipped_by_reason)
        .map(([reason, rows]) => `${reason}: ${formatNumber(rows)}`)
        .join(", ") || null,
    ]),
  };
}

function List({ title, items }: { title: string; items: ComponentChild[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <div class="card wide">
      <h3>{title}</h3>
      <ul class="list">
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
    </div>
  );
}

/** What the report rests on, and what it cannot know. */
export function Basis({ report }: { report: Report }): JSX.Element {
  return (
    <div class="cards">
      <List
        title={say("Warnings about the input")}
        items={report.warnings.map((warning) => warning.message)}
      />
      <List title={say("Skipped files")} items={report.skipped_files.map((file) => file.message)} />
      <List
        title={say("Open questions, and the export that would answer each")}
        items={report.gaps.map((gap) => (
          <>
            <strong>{gap.question}</strong> {gap.how}
          </>
        ))}
      />
      {report.inputs.length > 0 && <DataTable table={inputsTable(report)} />}
      <List title={say("Assumptions")} items={report.assumptions} />
    </div>
  );
}
