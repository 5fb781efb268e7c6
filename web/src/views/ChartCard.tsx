import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { Plot } from "../charts/Plot";
import { colourOfRisk } from "../charts/treemap";
import { shownIn } from "../format";
import type { Chart } from "../report";
import { say } from "../translation";
import { LiveContext } from "./live";

function hasLanes(chart: Chart): boolean {
  return chart.kind === "timeline" || chart.kind === "states";
}

export function ChartNote({ chart }: { chart: Chart }): JSX.Element | null {
  const hint = hasLanes(chart) ? say("Drag to scroll; zoom with the slider, or Ctrl and the wheel.") : "";
  return chart.note || hint ? <p class="note">{`${chart.note} ${hint}`}</p> : null;
}

function Treemap({ chart }: { chart: Chart }): JSX.Element {
  const live = useContext(LiveContext);
  const open = (data: unknown): void => {
    const row = chart.rows.find((each) => each[2] === (data as { family?: string } | undefined)?.family);
    const link =
      row &&
      live?.cellLink("family", (key) => row[chart.columns.findIndex((each) => each.key === key)] ?? null);
    if (link) location.href = link;
  };
  return (
    <>
      <p class="legend">
        {[...new Set(chart.rows.map((row) => String(row[3])))].map((risk) => (
          <span key={risk}>
            <i style={{ background: colourOfRisk(risk) }} />
            {shownIn(chart.columns[3], risk)}
          </span>
        ))}
      </p>
      <Plot chart={chart} onPick={open} />
    </>
  );
}

/** One chart, or a choice among those of a group. */
export function ChartCard({ charts }: { charts: Chart[] }): JSX.Element | null {
  const [chosen, choose] = useState(0);
  const live = useContext(LiveContext);
  const chart = charts[chosen];
  if (!chart) return null;
  return (
    <div class={`card ${hasLanes(chart) || chart.kind === "treemap" ? "wide" : "half"}`}>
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
      {chart.kind === "treemap" ? (
        <Treemap chart={chart} />
      ) : (
        <Plot chart={chart} moveJob={live?.moveJob} marked={live?.marked} />
      )}
      <ChartNote chart={chart} />
    </div>
  );
}
