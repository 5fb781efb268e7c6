import { BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart } from "echarts/charts";
import {
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  MarkAreaComponent,
  TooltipComponent,
  VisualMapComponent,
} from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Chart, TimeSpan } from "../report";
import { heatmapOption } from "./heatmap";
import { currentPalette } from "./palette";
import type { Option } from "./parts";
import { seriesOption } from "./series";
import { statesHeight, statesOption } from "./states";
import { timelineHeight, timelineOption } from "./timeline";
import { tornadoOption } from "./tornado";

use([BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart, CanvasRenderer]);
use([
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  MarkAreaComponent,
  TooltipComponent,
  VisualMapComponent,
]);

function optionOf(chart: Chart, focus: TimeSpan | null): Option {
  const palette = currentPalette();
  if (chart.kind === "timeline") return timelineOption(chart, palette, focus);
  if (chart.kind === "states") return statesOption(chart, palette);
  if (chart.kind === "tornado") return tornadoOption(chart, palette);
  return chart.kind === "heatmap" ? heatmapOption(chart, palette) : seriesOption(chart, chart.kind, palette);
}

export function Plot({ chart, focus = null }: { chart: Chart; focus?: TimeSpan | null }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = element.current;
    if (!box) return;
    const plot = init(box);
    const draw = (): void => plot.setOption(optionOf(chart, focus), true);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const observer = new ResizeObserver(() => plot.resize());
    // ECharts swallows the wheel even when it does not zoom.
    const letPageScroll = (event: WheelEvent): void => {
      if (!event.ctrlKey) event.stopPropagation();
    };
    draw();
    observer.observe(box);
    scheme.addEventListener("change", draw);
    box.addEventListener("wheel", letPageScroll, { capture: true, passive: true });
    return () => {
      box.removeEventListener("wheel", letPageScroll, true);
      scheme.removeEventListener("change", draw);
      observer.disconnect();
      plot.dispose();
    };
  }, [chart, focus]);
  const label = `Chart: ${[chart.group, chart.title].filter(Boolean).join(", ")}`;
  return (
    <div
      ref={element}
      class="plot"
      role="img"
      aria-label={label}
      style={{
        height:
          chart.kind === "timeline"
            ? timelineHeight(chart)
            : chart.kind === "states"
              ? statesHeight(chart)
              : 280,
      }}
    />
  );
}
