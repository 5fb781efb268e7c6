import type { CustomSeriesRenderItem } from "echarts";
import { shownIn, toMillis } from "../format";
import { cellOf, type Cell, type Chart, type TimeSpan } from "../report";
import { say } from "../translation";
import type { MarkedRuns } from "../views/live";
import type { Palette } from "./palette";
import { baseOption, plainAxis, timeAxis, tooltip, zoom, type Option } from "./parts";

const hour = 3_600_000;
const [lane, start, runtime, job, status, delay] = [0, 1, 2, 3, 4, 5] as const;

function lanesOf(chart: Chart): string[] {
  return [...new Set(chart.rows.map((row) => String(row[lane])))];
}

export function timelineHeight(chart: Chart): number {
  return 110 + Math.min(Math.max(lanesOf(chart).length, 3) * 26, 900);
}

function drawRuns(
  rows: Cell[][],
  colour: string,
  palette: Palette,
  marked: Cell[][],
): CustomSeriesRenderItem {
  return (params, api) => {
    const plot = params.coordSys as unknown as { x: number; width: number };
    const [from = 0, middle = 0] = api.coord([api.value(1), api.value(0)]);
    const [to = 0] = api.coord([api.value(2), api.value(0)]);
    const height = Math.max(1, ((api.size?.([0, 1]) as number[])[1] ?? 0) * 0.72);
    const x = Math.max(from, plot.x);
    const row = rows[params.dataIndex] ?? [];
    const isMarked = marked.includes(row);
    const width = Math.max(isMarked ? 5 : 1.5, Math.min(to, plot.x + plot.width) - x);
    const named = width > 48 && height > 11;
    return {
      type: "rect",
      shape: { x, y: middle - height / 2, width, height, r: width > 6 ? 2 : 0 },
      z2: isMarked ? 10 : 0,
      style: isMarked
        ? { fill: colour, stroke: palette.text, lineWidth: 2.5 }
        : { fill: colour, stroke: palette.surface, lineWidth: width > 6 ? 0.5 : 0 },
      textConfig: { position: "insideLeft" },
      textContent: {
        type: "text",
        // The pointer must get the bar, and never its label.
        silent: true,
        style: {
          text: named ? String(row[job]) : "",
          fill: palette.surface,
          fontSize: 11,
          width: width - 8,
          overflow: "truncate",
        },
      },
    };
  };
}

/** A line at the start of each of a few runs, since a short one is hard to find. */
function startLines(rows: Cell[][], palette: Palette): Option {
  return {
    type: "custom",
    data: [],
    renderItem: () => undefined,
    markLine: {
      silent: true,
      symbol: "none",
      lineStyle: { color: palette.text, type: "dashed" },
      label: { position: "start", color: palette.text, formatter: ({ name }: { name: string }) => name },
      data: (rows.length > 2 ? [] : rows).map((row) => ({ name: row[job], xAxis: toMillis(row[start]) })),
    },
  };
}

/** Opens on `focus`, or else on all of a night or a late start, or on the last 12 hours. */
export function timelineOption(
  chart: Chart,
  palette: Palette,
  focus: TimeSpan | null,
  marked?: MarkedRuns,
): Option {
  const markedRows = chart.rows.filter(
    (row) =>
      marked &&
      (row[job] === marked.job || cellOf(chart, row, "timed_job") === marked.job) &&
      (!marked.start || row[start] === marked.start),
  );
  const lanes = lanesOf(chart);
  const laneNumbers = new Map(lanes.map((name, number) => [name, number]));
  const rowNumbers = new Map(chart.rows.map((row, number) => [row, number]));
  const [min, max] = [toMillis(chart.span?.from), toMillis(chart.span?.to)];
  const groups = [
    { name: say("Finished"), status: "finished", colour: palette.series[0] ?? "" },
    { name: say("Active"), status: "running", colour: palette.good },
    { name: say("Cancelled"), status: "cancelled", colour: palette.critical },
  ].map((group) => ({ ...group, rows: chart.rows.filter((row) => row[status] === group.status) }));
  const base = baseOption(palette, "item", (index, series) => {
    const row = groups[series]?.rows[index] ?? [];
    return tooltip(
      shownIn(chart.columns[job], row[job]),
      [start, runtime, delay, lane].map((i) => [
        chart.columns[i]?.label ?? "",
        shownIn(chart.columns[i], row[i]),
      ]),
    );
  });
  const shortages = {
    type: "custom",
    name: say("No free process"),
    color: palette.warning,
    data: [],
    renderItem: () => undefined,
    markArea: {
      silent: true,
      itemStyle: { color: palette.warning, opacity: 0.22 },
      data: chart.bands.map((band) => [{ xAxis: toMillis(band.from) }, { xAxis: toMillis(band.to) }]),
    },
  };
  return {
    ...base,
    grid: { ...(base.grid as Option), top: 44, bottom: 44 },
    xAxis: { ...timeAxis(palette), min, max, splitLine: { show: true, lineStyle: { color: palette.line } } },
    yAxis: {
      type: "category",
      data: lanes.map((name) => shownIn(chart.columns[lane], name)),
      inverse: true,
      ...plainAxis(palette, { width: 170, overflow: "truncate" }),
    },
    dataZoom: zoom(
      palette,
      focus
        ? { startValue: toMillis(focus.from) - hour, endValue: toMillis(focus.to) + hour }
        : { startValue: marked?.start || max - min <= 24 * hour ? min : max - 12 * hour, endValue: max },
    ),
    series: [
      ...groups.map((group) => ({
        type: "custom",
        name: group.name,
        color: group.colour,
        progressive: 0,
        renderItem: drawRuns(group.rows, group.colour, palette, markedRows),
        encode: { x: [1, 2], y: 0 },
        data: group.rows.map((row) => [
          laneNumbers.get(String(row[lane])),
          toMillis(row[start]),
          toMillis(row[start]) + Number(row[runtime]) * 1000,
          rowNumbers.get(row),
        ]),
      })),
      ...(chart.bands.length > 0 ? [shortages] : []),
      startLines(markedRows, palette),
    ],
  };
}
