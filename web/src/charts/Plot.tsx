import { BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart, TreemapChart } from "echarts/charts";
import {
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  MarkAreaComponent,
  MarkLineComponent,
  TooltipComponent,
  VisualMapComponent,
} from "echarts/components";
import { init, use, type EChartsType } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Chart, TimeSpan } from "../report";
import { say } from "../translation";
import type { MarkedRuns } from "../views/live";
import { letRunsBeDragged } from "./dragging";
import { heatmapOption } from "./heatmap";
import { currentPalette } from "./palette";
import type { Option } from "./parts";
import { seriesOption } from "./series";
import { statesHeight, statesOption } from "./states";
import { timelineHeight, timelineOption } from "./timeline";
import { tornadoOption } from "./tornado";
import { treemapOption } from "./treemap";

use([BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart, TreemapChart, CanvasRenderer]);
use([
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  MarkAreaComponent,
  MarkLineComponent,
  TooltipComponent,
  VisualMapComponent,
]);

function optionOf(chart: Chart, focus: TimeSpan | null, marked?: MarkedRuns): Option {
  const palette = currentPalette();
  if (chart.kind === "timeline") return timelineOption(chart, palette, focus, marked);
  if (chart.kind === "states") return statesOption(chart, palette);
  if (chart.kind === "treemap") return treemapOption(chart, palette);
  if (chart.kind === "tornado") return tornadoOption(chart, palette);
  return chart.kind === "heatmap" ? heatmapOption(chart, palette) : seriesOption(chart, chart.kind, palette);
}

function heightOf(chart: Chart): number {
  if (chart.kind === "treemap") return 460;
  return chart.kind === "timeline"
    ? timelineHeight(chart)
    : chart.kind === "states"
      ? statesHeight(chart)
      : 280;
}

function zoomOf(plot: EChartsType): { start: number; end: number } | undefined {
  const [zoom] = plot.getOption().dataZoom as { start: number; end: number }[];
  return zoom && { start: zoom.start, end: zoom.end };
}

export function Plot({
  chart,
  focus = null,
  height = heightOf(chart),
  onPick,
  moveJob,
  marked,
}: {
  chart: Chart;
  focus?: TimeSpan | null;
  height?: number;
  /** Is told the data of what the user clicks. */
  onPick?: (data: unknown) => void;
  moveJob?: (job: string, time: string) => void;
  marked?: MarkedRuns;
}): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<EChartsType>();
  const draw = useRef(() => {});
  const isInView = useRef(false);
  const isDue = useRef(true);
  const drawnSpan = useRef<string>();
  draw.current = () => {
    if (!element.current) return;
    plot.current ??= init(element.current);
    // The part that the user has zoomed to stays while jobs are moved within it.
    const span = moveJob && chart.span ? JSON.stringify(chart.span) : undefined;
    const zoomed = span && span === drawnSpan.current ? zoomOf(plot.current) : undefined;
    drawnSpan.current = span;
    plot.current.setOption(optionOf(chart, focus, marked), true);
    if (zoomed) plot.current.dispatchAction({ type: "dataZoom", ...zoomed });
    plot.current.off("click");
    plot.current.on("click", ({ data }) => onPick?.(data));
    plot.current.off("mouseover");
    if (moveJob && chart.kind === "timeline") letRunsBeDragged(plot.current, chart, moveJob);
    isDue.current = false;
  };
  useLayoutEffect(() => {
    isDue.current = true;
    // One that is out of sight waits, so that the others keep up with a slider.
    if (isInView.current || !plot.current) {
      draw.current();
      return;
    }
    const timer = setTimeout(() => isDue.current && draw.current(), 400);
    return () => clearTimeout(timer);
  }, [chart, focus, marked?.job, marked?.start]);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const redraw = (): void => draw.current();
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const size = new ResizeObserver(() => plot.current?.resize());
    const sight = new IntersectionObserver((entries) => {
      isInView.current = entries[entries.length - 1]?.isIntersecting ?? false;
      if (isInView.current && isDue.current) redraw();
    });
    // ECharts swallows the wheel even when it does not zoom.
    const letPageScroll = (event: WheelEvent): void => {
      if (!event.ctrlKey) event.stopPropagation();
    };
    size.observe(box);
    sight.observe(box);
    scheme.addEventListener("change", redraw);
    box.addEventListener("wheel", letPageScroll, { capture: true, passive: true });
    return () => {
      box.removeEventListener("wheel", letPageScroll, true);
      scheme.removeEventListener("change", redraw);
      size.disconnect();
      sight.disconnect();
      plot.current?.dispose();
    };
  }, []);
  const label = say("Chart: {title}", { title: [chart.group, chart.title].filter(Boolean).join(", ") });
  return <div ref={element} class="plot" role="img" aria-label={label} style={{ height }} />;
}
