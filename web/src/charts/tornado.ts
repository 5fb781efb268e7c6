// Two series of changes, lying sideways, with the largest at the top.
import { formatCell, shownIn } from "../format";
import type { Chart } from "../report";
import type { Palette } from "./palette";
import { baseOption, plainAxis, tooltip, valueAxis, type Option } from "./parts";

export function tornadoOption(chart: Chart, palette: Palette): Option {
  const columns = chart.columns.slice(1);
  return {
    ...baseOption(palette, "axis", (index) => {
      const row = chart.rows[index] ?? [];
      return tooltip(
        shownIn(chart.columns[0], row[0]),
        columns.map((column, i) => [column.label, formatCell(row[i + 1], column.unit)]),
      );
    }),
    xAxis: { ...valueAxis(palette, columns[0]?.unit ?? "number", 0), interval: undefined, max: undefined },
    yAxis: {
      type: "category",
      inverse: true,
      data: chart.rows.map((row) => shownIn(chart.columns[0], row[0])),
      ...plainAxis(palette, { width: 150, overflow: "truncate" }),
    },
    series: columns.map((column, i) => ({
      type: "bar",
      barGap: "-100%",
      barMaxWidth: 22,
      name: column.label,
      color: palette.series[i],
      data: chart.rows.map((row) => row[i + 1]),
    })),
  };
}
