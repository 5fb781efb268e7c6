// What the kinds of chart share.
import type { EChartsCoreOption } from "echarts/core";
import { formatCell } from "../format";
import type { Unit } from "../report";
import { languageTag, say } from "../translation";
import type { Palette } from "./palette";

export type Option = EChartsCoreOption;

/** Built from elements and never from markup, since the texts are the user's. */
export function tooltip(title: string, lines: [string, string][]): HTMLElement {
  const box = document.createElement("div");
  box.className = "tooltip";
  box.appendChild(document.createElement("strong")).textContent = title;
  for (const [label, value] of lines.filter(([, shown]) => shown !== "")) {
    const line = box.appendChild(document.createElement("div"));
    line.appendChild(document.createElement("span")).textContent = label;
    line.append(value);
  }
  return box;
}

export function baseOption(
  palette: Palette,
  trigger: "item" | "axis",
  describe: (row: number, series: number) => HTMLElement,
): Option {
  interface Point {
    dataIndex: number;
    seriesIndex: number;
  }
  return {
    useUTC: true,
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid: {
      left: 4,
      right: 16,
      top: 36,
      bottom: 4,
      outerBoundsMode: "same",
      outerBoundsContain: "axisLabel",
    },
    legend: {
      top: 0,
      right: 0,
      icon: "roundRect",
      itemWidth: 12,
      itemHeight: 12,
      textStyle: { color: palette.muted },
    },
    tooltip: {
      trigger,
      confine: true,
      backgroundColor: palette.surface,
      borderColor: palette.line,
      formatter: (at: Point | Point[]) => {
        const point = Array.isArray(at) ? at[0] : at;
        return point ? describe(point.dataIndex, point.seriesIndex) : "";
      },
    },
  };
}

export function plainAxis(palette: Palette, label: Option = {}): Option {
  return {
    axisLine: { lineStyle: { color: palette.line } },
    axisTick: { show: false },
    axisLabel: { color: palette.muted, hideOverlap: true, ...label },
  };
}

export function timeAxis(palette: Palette): Option {
  const day = (millis: number): string => {
    const date = new Date(millis);
    return say("{weekday} {day} {month}", {
      weekday: date.toLocaleDateString(languageTag(), { weekday: "short", timeZone: "UTC" }),
      day: date.getUTCDate(),
      month: date.toLocaleDateString(languageTag(), { month: "short", timeZone: "UTC" }),
    });
  };
  const label = (millis: number): string => {
    const time = new Date(millis).toISOString().slice(11, 19);
    return time === "00:00:00" ? day(millis) : time.replace(/:00$/, "");
  };
  return {
    type: "time",
    ...plainAxis(palette, {
      alignMinLabel: "left",
      alignMaxLabel: "right",
      formatter: label,
    }),
  };
}

/** A step that is round in the unit that is shown: 15 min rather than 1,000 s. */
function roundStep(largest: number, unit: Unit): number | undefined {
  const least = largest / 5;
  if (unit === "seconds")
    return [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400].find(
      (step) => step >= least,
    );
  if (unit !== "bytes" || least < 1) return undefined;
  const scale = 1024 ** Math.floor(Math.log2(least) / 10);
  return scale * ([1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * scale >= least) ?? 1024);
}

export function valueAxis(palette: Palette, unit: Unit, largest: number, cutsOff = false): Option {
  const power = 10 ** Math.floor(Math.log10(largest / 5));
  const interval = roundStep(largest, unit) ?? (cutsOff ? power * Math.ceil(largest / 5 / power) : undefined);
  return {
    type: "value",
    interval,
    max: interval && Math.max(1, Math.ceil(largest / interval)) * interval,
    minInterval: unit === "count" ? 1 : 0,
    splitLine: { lineStyle: { color: palette.line } },
    ...plainAxis(palette, { formatter: (value: number) => formatCell(value, unit) }),
  };
}

/** The wheel zooms only with Ctrl, so that the page still scrolls. */
export function zoom(palette: Palette, range: Option = {}): Option[] {
  const shared = { filterMode: "weakFilter", minValueSpan: 60_000, ...range };
  return [
    { type: "inside", zoomOnMouseWheel: "ctrl", ...shared },
    {
      type: "slider",
      height: 20,
      bottom: 10,
      showDataShadow: false,
      showDetail: false,
      borderColor: palette.line,
      ...shared,
    },
  ];
}
