// Bars, lines, steps and points: the first column is the axis, and each further one a series.
import { formatCell, shownIn, toMillis } from "../format";
import type { Chart } from "../report";
import type { Palette } from "./palette";
import { baseOption, plainAxis, timeAxis, tooltip, valueAxis, zoom, type Option } from "./parts";

const looks = {
  bars: (): Option => ({ type: "bar", stack: "all", barMaxWidth: 48 }),
  lines: (): Option => ({ type: "line", showSymbol: false }),
  points: (): Option => ({ type: "scatter", symbolSize: 6 }),
  steps: (index: number): Option => ({
    type: "line",
    step: "end",
    symbol: "none",
    lineStyle: { width: 1.25, type: index === 0 ? "solid" : "dashed" },
    areaStyle: index === 0 ? { opacity: 0.18 } : undefined,
  }),
};

export function seriesOption(chart: Chart, kind: keyof typeof looks, palette: Palette): Option {
  const [axis, ...columns] = chart.columns;
  const timed = axis?.unit === "time";
  // The ends of a band are dashed, in the colour of the line before them.
  const isBand = (key: string): boolean => kind === "lines" && /_(low|high)$/.test(key);
  const colourAt = (i: number): number =>
    columns.slice(0, i + 1).filter(({ key }) => !isBand(key)).length - 1;
  const values = chart.rows.map((row) => row.slice(1).map((cell) => Number(cell) || 0));
  const largest = Math.max(
    0,
    ...values.map((row) => (kind === "bars" ? row.reduce((a, b) => a + b, 0) : Math.max(...row))),
  );
  const base = baseOption(palette, kind === "points" ? "item" : "axis", (index) => {
    const row = chart.rows[index] ?? [];
    return tooltip(
      shownIn(axis, row[0]),
      columns.map((column, i) => [column.label, formatCell(row[i + 1], column.unit)]),
    );
  });
  return {
    ...base,
    grid: { ...(base.grid as Option), bottom: timed ? 44 : kind === "lines" ? 20 : 4 },
    legend: { ...(base.legend as Option), show: columns.length > 1 },
    xAxis: timed
      ? timeAxis(palette)
      : kind === "lines"
        ? {
            type: "value",
            min: "dataMin",
            max: "dataMax",
            minInterval: axis?.unit === "years" || axis?.unit === "count" ? 1 : 0,
            name: axis?.unit === "count" ? axis.label : "",
            nameLocation: "middle",
            nameGap: 22,
            nameTextStyle: { color: palette.muted },
            splitLine: { show: false },
            ...plainAxis(palette, {
              formatter: (value: number) => formatCell(value, axis?.unit ?? "number"),
            }),
          }
        : {
            type: "category",
            data: chart.rows.map((row) =>
              axis?.unit === "days" || typeof row[0] === "string" ? shownIn(axis, row[0]) : row[0],
            ),
            ...plainAxis(palette, axis?.unit === "text" ? { interval: 0, width: 62, overflow: "break" } : {}),
          },
    yAxis: valueAxis(palette, columns[0]?.unit ?? "number", chart.ceiling ?? largest, chart.ceiling !== null),
    dataZoom: timed ? zoom(palette, { filterMode: "none" }) : [],
    series: columns.map((column, i) => ({
      ...looks[kind](i),
      ...(isBand(column.key)
        ? { lineStyle: { width: 1, type: "dashed", opacity: 0.6 } }
        : { name: column.label }),
      color: ["aborted", "blocked", "processes"].includes(column.key)
        ? palette.critical
        : palette.series[colourAt(i) % palette.series.length],
      data: chart.rows.map((row) => {
        const cell = row[i + 1];
        const value =
          typeof cell === "number"
            ? Math.min(cell, chart.ceiling === null || kind === "bars" ? cell : chart.ceiling)
            : cell;
        return kind === "bars" ? value : [timed ? toMillis(row[0]) : row[0], value];
      }),
      markLine:
        i === 0 && chart.mark !== null
          ? {
              silent: true,
              symbol: "none",
              lineStyle: { color: palette.muted },
              label: { color: palette.muted, formatter: formatCell(chart.mark, axis?.unit ?? "number") },
              data: [{ xAxis: chart.mark }],
            }
          : undefined,
    })),
  };
}
