import type { EChartsType } from "echarts/core";
import { formatTimeOfDay, toMillis } from "../format";
import { cellOf, type Chart } from "../report";

const step = 5 * 60_000;

/**
 * Lets the bars of jobs that start by time be dragged. A job's planned start changes by as much as its bar is dragged,
 * in steps of five minutes. The bar itself may lie later than that, since the run may have waited.
 */
export function letRunsBeDragged(
  plot: EChartsType,
  chart: Chart,
  moveJob: (job: string, time: string) => void,
): void {
  plot.on("mouseover", "series", ({ data, event }) => {
    const bar = event?.target;
    const row = Array.isArray(data) ? chart.rows[Number(data[3])] : undefined;
    if (!bar || !row) return;
    const job = cellOf(chart, row, "timed_job")?.toString();
    Object.assign(bar, { draggable: job ? "horizontal" : false, cursor: job ? "ew-resize" : "default" });
    if (!job) return;
    const planned = toMillis(cellOf(chart, row, "planned"));
    const timeAt = (x: number): number => plot.convertFromPixel({ xAxisIndex: 0 }, x);
    const shift = (): number => Math.round((timeAt(bar.x) - timeAt(0)) / step) * step;
    bar.ondrag = () => {
      plot.getDom().dataset.dragged = `${job}: from ${formatTimeOfDay(planned)} to ${formatTimeOfDay(planned + shift())}`;
    };
    bar.ondragend = () => {
      const by = shift();
      delete plot.getDom().dataset.dragged;
      bar.attr({ x: 0 });
      if (by !== 0) moveJob(job, formatTimeOfDay(planned + by));
    };
  });
}
