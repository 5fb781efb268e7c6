import type { JSX } from "preact";
import { Choice } from "../parts/fields";
import { numberIn } from "../parts/typed";
import type { Route } from "../route";
import { useSession } from "../session";
import { Bench } from "./Bench";
import { FileEditor, formOf, numeric, quoted } from "./form";

const usual = {
  buffering: "generic2",
  areas: "40",
  rows: "50",
  row_bytes: "120",
  reads: "100",
  skew: "1",
  bypass: "2",
  changes: "0.05",
  servers: "3",
  interval: "120",
  size: "",
  duration: "900",
  sweep: "",
};

function scenarioOf(values: typeof usual): string {
  const kilobytes = numberIn(values.size);
  const size = kilobytes !== undefined && /\d\s*$/.test(values.size) ? `${kilobytes} KB` : values.size;
  return `[system]
servers = ${numeric(values.servers)}  # Application servers
sync_interval_s = ${numeric(values.interval, "s")}  # Sync interval
${size.trim() && `buffer_size = ${quoted(size)}  # Room in the buffer\n`}
[[table]]
name = "ZTABLE"
buffering = ${quoted(values.buffering)}
key_fields = 3
key_values = [
  1,
  ${numeric(values.areas)},  # Generic areas
  ${numeric(values.rows)},  # Rows in each
]
row_bytes = ${numeric(values.row_bytes, "bytes")}  # Width of a row

[workload]
duration_s = ${numeric(values.duration, "s")}  # Simulated time

[[workload.reads]]
per_s = ${numeric(values.reads)}  # Reads
skew = ${numeric(values.skew)}  # Skew
bypass_percent = ${numeric(values.bypass, "%")}  # Reads that bypass

[[workload.writes]]
per_s = ${numeric(values.changes)}  # Changes
commit_after_s = 1
`;
}

/** The scenario of a table whose counters are among the files. */
export function fittedScenario(table: string): string {
  return `[[table]]\nname = ${quoted(table)}\n\n[workload]\nst10 = "."\nduration_s = 3600\n`;
}

export function SimulatorTab({ route }: { route: Route }): JSX.Element {
  const { values, bound, slider } = formOf(usual, route);
  const text = route.params.file ?? scenarioOf(values);
  const call = useSession().call(
    "buffer/simulate",
    { compare: true, sweep: values.sweep },
    { files: [{ name: "Your scenario", text }] },
  );
  return (
    <Bench
      route={route}
      call={call}
      first={["Comparison", "Sweeps"]}
      generated={route.params.file === undefined}
    >
      {route.params.file === undefined && (
        <>
          <div class="card">
            <h2>The workload</h2>
            {slider("reads", "Reads", 1, 2000, { unit: "a second" })}
            {slider("changes", "Changes", 0.01, 50, { unit: "a second", fraction: true })}
            {slider("bypass", "Reads that bypass", 0, 100, { unit: "%" })}
            {slider("skew", "Skew", 0, 2, { fraction: true, help: "0 favours no key, and 1 is usual" })}
            {slider("duration", "Simulated time", 60, 7200, { unit: "s" })}
          </div>
          <div class="card">
            <h2>The table and the system</h2>
            <Choice
              label="Buffering to follow over time"
              choices={[
                ["single", "Single records"],
                ["generic2", "Generic, by client and area"],
                ["full", "Full"],
              ]}
              {...bound("buffering")}
            />
            {slider("areas", "Generic areas", 1, 500)}
            {slider("rows", "Rows in each", 1, 500)}
            {slider("row_bytes", "Width of a row", 10, 4000, { unit: "bytes" })}
            {slider("servers", "Application servers", 1, 16)}
            {slider("interval", "Sync interval", 10, 600, { unit: "s", help: "rdisp/bufreftime" })}
            {slider("size", "Room in the buffer", 10, 100_000, {
              unit: "KB",
              help: "Leave it empty for no limit",
            })}
          </div>
        </>
      )}
      <div class="card">
        <Choice
          label="Find the break-even point by"
          choices={[
            ["", "Nothing"],
            ["change_rate", "Changes per read"],
            ["buffer_size", "Buffer size"],
            ["sync_interval", "Sync interval"],
          ]}
          {...bound("sweep")}
        />
      </div>
      <FileEditor label="The scenario" text={text} route={route} />
    </Bench>
  );
}
