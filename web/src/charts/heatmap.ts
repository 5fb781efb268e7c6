import { formatNumber, shownIn } from "../format";
import type { Chart } from "../report";
import { say } from "../translation";
import type { Palette } from "./palette";
import { baseOption, plainAxis, tooltip, type Option } from "./parts";

export function heatmapOption(chart: Chart, palette: Palette): Option {
  const across = chart.columns.slice(1).map((column) => column.label);
  const down = chart.rows.map((row) => shownIn(chart.columns[0], row[0]));
  const cells = chart.rows.flatMap((row, y) =>
    row.slice(1).flatMap((cell, x) => (typeof cell === "number" ? [{ x, y, cell }] : [])),
  );
  const most = Math.max(0.01, ...cells.map(({ cell }) => cell));
  const base = baseOption(palette, "item", (index) => {
    const { x, y, cell } = cells[index] ?? { x: 0, y: 0, cell: 0 };
    return tooltip(`${down[y] ?? ""} ${across[x] ?? ""}:00`, [[say("Average"), formatNumber(cell, 2)]]);
  });
  return {
    ...base,
    xAxis: { type: "category", data: across, ...plainAxis(palette), axisLine: { show: false } },
    yAxis: { type: "category", data: down, inverse: true, ...plainAxis(palette), axisLine: { show: false } },
    visualMap: {
      min: 0,
      max: most,
      text: [formatNumber(most, 2), "0"],
      orient: "horizontal",
      right: 8,
      top: 0,
      itemWidth: 10,
      hoverLink: false,
      textStyle: { color: palette.muted },
      inRange: { color: [palette.calm, palette.series[0]] },
    },
    series: [
      {
        type: "heatmap",
        data: cells.map(({ x, y, cell }) => [x, y, cell]),
        itemStyle: { borderColor: palette.surface, borderWidth: 3, borderRadius: 4 },
      },
    ],
  };
}
