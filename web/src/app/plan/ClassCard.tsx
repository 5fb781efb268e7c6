import type { JSX } from "preact";
import { Plot } from "../../charts/Plot";
import { formatCell, shownIn, textOf } from "../../format";
import { cellOf, type Cell, type Chart, type Table } from "../../report";
import { Slider } from "../parts/fields";

interface Props {
  plan: Table;
  row: Cell[];
  ages?: Chart;
  /** What the user has typed or dragged to, which the answer may not have reached yet. */
  wanted?: string;
  keep: (days: string) => void;
}

/** One retention class: its rows by age, its slider, and what that would remove. */
export function ClassCard({ plan, row, ages, wanted, keep }: Props): JSX.Element {
  const cell = (key: string): Cell => cellOf(plan, row, key);
  const shown = (key: string): string =>
    shownIn(
      plan.columns.find((column) => column.key === key),
      cell(key),
    );
  const [name, minimum] = [shown("class"), cell("minimum_days")];
  const oldest = Math.max(Number(cell("oldest_days")), Number(minimum), 1);
  const step = Math.ceil(oldest / 1500);
  const years = [1, 2, 3, 5, 7, 10].map((each) => each * 365).filter((days) => days > oldest + step);
  const stops = [...Array.from({ length: Math.ceil(oldest / step) + 1 }, (_, i) => i * step), ...years];
  const figures = plan.columns.filter(
    ({ key }) =>
      ["removable_rows", "blocked_rows"].includes(key) ||
      (key === "disk_bytes" && (cell(key) !== null || cell("memory_bytes") === null)) ||
      (key === "memory_bytes" && cell(key) !== null) ||
      (key === "protected_rows" && cell(key) !== 0),
  );
  return (
    <div class="card half">
      <div class="card-head">
        <h3>{name}</h3>
        {cell("rule") !== null && (
          <span class="state" data-state={cell("retention") === "example" ? "" : "caution"}>
            {shown("rule")}
          </span>
        )}
      </div>
      {ages && <Plot chart={ages} height={190} />}
      {cell("retention") === "none" ? (
        <p class="note">No retention applies: resolve these rows with their owner.</p>
      ) : minimum === null ? (
        <p class="note">Nothing is removed while it is under a hold.</p>
      ) : (
        <Slider
          label={`Keep ${name} for`}
          unit="days"
          stops={stops}
          value={wanted ?? String(cell("keep_days") ?? "")}
          placeholder="as it is"
          position={Number(cell("keep_days") ?? oldest)}
          onChange={keep}
        />
      )}
      <dl class="facts">
        {figures.map((column) => (
          <div key={column.key}>
            <dt>{column.label}</dt>
            <dd>
              {textOf(plan, plan.rows.indexOf(row), plan.columns.indexOf(column)) ||
                (cell("removable_rows") === 0 ? formatCell(0, column.unit) : "not known")}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
