// One lane for each series, and in it a bar for each time that it stays in one state.
import type { CustomSeriesRenderItem } from "echarts";
import { formatCell, shownIn } from "../format";
import type { Chart } from "../report";
import { say } from "../translation";
import type { Palette } from "./palette";
import { baseOption, plainAxis, tooltip, zoom, type Option } from "./parts";

interface Stay {
  lane: number;
  from: number;
  to: number;
  state: string;
}

const firstMoments = 40;

function staysOf(chart: Chart): Stay[] {
  return chart.columns.slice(1).flatMap((_, lane) => {
    const stays: Stay[] = [];
    for (const row of chart.rows) {
      const [time, state, last] = [Number(row[0]), String(row[lane + 1]), stays[stays.length - 1]];
      if (last) last.to = time;
      if (last?.state !== state) stays.push({ lane, from: time, to: time, state });
    }
    return stays;
  });
}

export function statesHeight(chart: Chart): number {
  return 120 + Math.max(2, chart.columns.length - 1) * 40;
}

/** However short a stay is, it shows. */
function drawStay(colour: string): CustomSeriesRenderItem {
  return (params, api) => {
    const plot = params.coordSys as unknown as { x: number; width: number };
    const [from = 0, middle = 0] = api.coord([api.value(1), api.value(0)]);
    const [to = 0] = api.coord([api.value(2), api.value(0)]);
    const x = Math.max(from, plot.x);
    const width = Math.max(2, Math.min(to, plot.x + plot.width) - x);
    return { type: "rect", shape: { x, y: middle - 13, width, height: 26 }, style: { fill: colour } };
  };
}

export function statesOption(chart: Chart, palette: Palette): Option {
  const colours = {
    absent: palette.line,
    valid: palette.good,
    stale: palette.critical,
    displaced: palette.series[4],
    invalid: palette.series[2],
    pending: palette.warning,
    loadable: palette.series[0],
  };
  const lanes = chart.columns.slice(1).map((column) => column.label);
  const stays = staysOf(chart);
  const groups = Object.entries(colours)
    .map(([state, colour = ""]) => ({ state, colour, stays: stays.filter((stay) => stay.state === state) }))
    .filter((group) => group.stays.length > 0);
  const wordFor = (stay?: Stay): string => shownIn(chart.columns[(stay?.lane ?? 0) + 1], stay?.state);
  const base = baseOption(palette, "item", (index, series) => {
    const stay = groups[series]?.stays[index];
    return tooltip(`${lanes[stay?.lane ?? 0] ?? ""}: ${wordFor(stay)}`, [
      [say("From second"), formatCell(stay?.from, "number")],
      [say("Duration"), formatCell(stay && stay.to - stay.from, "seconds")],
    ]);
  });
  const timeAt = (row: number): number => Number(chart.rows[Math.min(row, chart.rows.length - 1)]?.[0]);
  return {
    ...base,
    grid: { ...(base.grid as Option), bottom: 44 },
    xAxis: {
      type: "value",
      max: timeAt(Infinity),
      splitLine: { lineStyle: { color: palette.line } },
      ...plainAxis(palette, { formatter: (value: number) => formatCell(value, "seconds") }),
    },
    yAxis: { type: "category", data: lanes, inverse: true, ...plainAxis(palette) },
    dataZoom: zoom(palette, { minValueSpan: 0.001, startValue: 0, endValue: timeAt(firstMoments) }),
    series: groups.map((group) => ({
      type: "custom",
      name: wordFor(group.stays[0]),
      color: group.colour,
      renderItem: drawStay(group.colour),
      encode: { x: [1, 2], y: 0 },
      data: group.stays.map((stay) => [stay.lane, stay.from, stay.to]),
    })),
  };
}
