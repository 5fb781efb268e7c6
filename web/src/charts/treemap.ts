// Tables by size within their families, coloured by risk.
import { formatCell, shownIn } from "../format";
import type { Chart } from "../report";
import { say } from "../translation";
import type { Palette } from "./palette";
import { tooltip, type Option } from "./parts";

/** Dark enough for white text in either scheme. The documents have the same. */
const riskColours: Partial<Record<string, string>> = {
  Technical: "#127566",
  "In flight": "#b4352c",
  Audit: "#96600f",
  Business: "#2f66c4",
  "Never to be cleaned": "#7554b3",
};
export const colourOfRisk = (risk: string): string => riskColours[risk] ?? "#5d6b80";

interface Tile {
  name: string;
  value: number;
  family: string;
  risk: string;
}

export function treemapOption(chart: Chart, palette: Palette): Option {
  const families = new Map<string, Tile[]>();
  for (const [name, bytes, family, risk] of chart.rows) {
    const tile = {
      name: shownIn(chart.columns[0], name),
      value: Number(bytes),
      family: String(family),
      risk: String(risk),
    };
    families.set(tile.family, [...(families.get(tile.family) ?? []), tile]);
  }
  const size = (tile: Tile): string => formatCell(tile.value, "bytes");
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    tooltip: {
      confine: true,
      backgroundColor: palette.surface,
      borderColor: palette.line,
      formatter: ({ data }: { data: Tile }) =>
        data.risk
          ? tooltip(data.name, [
              [chart.columns[1]?.label ?? "", size(data)],
              [say("Family"), shownIn(chart.columns[2], data.family)],
              [say("Risk"), shownIn(chart.columns[3], data.risk)],
            ])
          : "",
    },
    series: [
      {
        type: "treemap",
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
        roam: false,
        nodeClick: false,
        breadcrumb: { show: false },
        label: {
          color: "#fff",
          position: "insideTopLeft",
          lineHeight: 16,
          formatter: ({ data }: { data: Tile }) => `${data.name}\n${size(data)}`,
        },
        levels: [
          { itemStyle: { borderColor: palette.surface, gapWidth: 4 } },
          {
            itemStyle: { borderColor: palette.surface, gapWidth: 1 },
            upperLabel: { show: true, height: 20, color: palette.text, fontWeight: 600, formatter: "{b}" },
          },
        ],
        data: [...families].map(([family, tiles]) => ({
          name: shownIn(chart.columns[2], family),
          family,
          risk: tiles[0]?.risk,
          children: tiles.map((tile) => ({ ...tile, itemStyle: { color: colourOfRisk(tile.risk) } })),
        })),
      },
    ],
  };
}
