import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Plot } from "../charts/Plot";
import type { Chart } from "../report";

function hasLanes(chart: Chart): boolean {
  return chart.kind === "timeline" || chart.kind === "states";
}

export function ChartNote({ chart }: { chart: Chart }): JSX.Element | null {
  const hint = hasLanes(chart) ? "Drag to move; zoom with the slider, or Ctrl and the wheel." : "";
  return chart.note || hint ? <p class="note">{`${chart.note} ${hint}`}</p> : null;
}

/** One chart, or a choice among those of a group. */
export function ChartCard({ charts }: { charts: Chart[] }): JSX.Element | null {
  const [chosen, choose] = useState(0);
  const chart = charts[chosen];
  if (!chart) return null;
  return (
    <div class={`card ${hasLanes(chart) ? "wide" : "half"}`}>
      <div class="card-head">
        <h3>{chart.group || chart.title}</h3>
        {charts.length > 1 ? (
          <select
            aria-label={chart.group}
            value={chosen}
            onChange={(event) => choose(Number(event.currentTarget.value))}
          >
            {charts.map((each, index) => (
              <option key={index} value={index}>
                {each.title}
              </option>
            ))}
          </select>
        ) : (
          chart.group && <span class="muted">{chart.title}</span>
        )}
      </div>
      <Plot chart={chart} />
      <ChartNote chart={chart} />
    </div>
  );
}
