import type { JSX } from "preact";
import { Choice, TextField } from "../parts/fields";
import type { Route } from "../route";
import { useSession } from "../session";
import { Bench } from "./Bench";
import { among, FileEditor, formOf, numeric, quoted } from "./form";

const usual = {
  name: "ZRATES",
  keys: "MANDT, CURRENCY, VALID_FROM",
  data: "configuration",
  rows: "2000",
  row_bytes: "120",
  by_key: "1000000",
  by_prefix: "100000",
  prefix: "2",
  bypassing: "0",
  changes: "40",
  change_by: "",
  stale_reads_ok: "",
  quiet_changes: "",
  business_critical: "",
  servers: "4",
};

const questions = [
  ["stale_reads_ok", "May its readers see data that is outdated by 2 minutes?"],
  ["quiet_changes", "Does it change only well before it is read?"],
  ["business_critical", "Does a critical process spend real time on it?"],
] as const;

function designText(values: typeof usual, keys: string[]): string {
  const list = (count: number): string => `[${keys.slice(0, count).map(quoted).join(", ")}]`;
  return [
    `name = ${quoted(values.name)}\nkeys = ${list(keys.length)}  # Key fields\ndata = ${quoted(values.data)}`,
    `rows = ${numeric(values.rows)}  # Rows\nrow_bytes = ${numeric(values.row_bytes, "bytes")}  # Width of a row`,
    ...questions.filter(([key]) => values[key]).map(([key]) => `${key} = ${String(values[key] === "yes")}`),
    `\n[[reads]]\nper_day = ${numeric(values.by_key)}  # Reads by the whole key`,
    `\n[[reads]]\nper_day = ${numeric(values.by_prefix)}  # Reads by a part of it\nby = ${list(Number(values.prefix))}`,
    `\n[[reads]]\nper_day = ${numeric(values.bypassing)}  # Joins and aggregates\nbypass = true`,
    `\n[[changes]]\nper_day = ${numeric(values.changes)}  # Changes${values.change_by && `\nwhere = true\nby = ${list(Number(values.change_by))}`}`,
    `\n[system]\nservers = ${numeric(values.servers)}  # Application servers\n`,
  ].join("\n");
}

export function DesignTab({ route }: { route: Route }): JSX.Element {
  const { values, bound, slider } = formOf(usual, route);
  const keys = values.keys.split(/[\s,;]+/).filter(Boolean);
  const prefixes = keys.map((_, i) => [String(i + 1), keys.slice(0, i + 1).join(", ")] as const);
  const prefix = among(prefixes, values.prefix, String(keys.length));
  const changeBy = values.change_by && among(prefixes, values.change_by, String(keys.length));
  const text = route.params.file ?? designText({ ...values, prefix, change_by: changeBy }, keys);
  const call = useSession().call(
    "buffer/design",
    {},
    { workspace: undefined, files: [{ name: "Your design", text }] },
  );
  return (
    <Bench route={route} call={call} generated={route.params.file === undefined}>
      {route.params.file === undefined && (
        <>
          <div class="card">
            <h2>The table</h2>
            <TextField label="Name" {...bound("name")} />
            <TextField label="Key fields" help="In their order, with the client" {...bound("keys")} />
            <Choice
              label="It holds"
              choices={[
                ["configuration", "Configuration"],
                ["master", "Master data"],
                ["transaction", "Transaction data"],
              ]}
              {...bound("data")}
            />
            {slider("rows", "Rows", 10, 10_000_000, { help: "When it has grown to its lasting size" })}
            {slider("row_bytes", "Width of a row", 10, 4000, { unit: "bytes" })}
          </div>
          <div class="card">
            <h2>Its use in a day</h2>
            {slider("by_key", "Reads by the whole key", 0, 100_000_000)}
            {slider("by_prefix", "Reads by a part of it", 0, 100_000_000)}
            <Choice label="That part is" choices={prefixes} {...bound("prefix")} value={prefix} />
            {slider("bypassing", "Joins and aggregates", 0, 100_000_000, {
              help: "They always go to the database",
            })}
            {slider("changes", "Changes", 0, 100_000)}
            <Choice
              label="They are made"
              choices={[
                ["", "Row by row, from a work area"],
                ...prefixes.map(([count, fields]) => [count, `With WHERE on ${fields}`] as const),
              ]}
              {...bound("change_by")}
              value={changeBy}
            />
          </div>
          <div class="card">
            <h2>The business and the system</h2>
            {questions.map(([key, label]) => (
              <Choice
                key={key}
                label={label}
                choices={[
                  ["", "Not known yet"],
                  ["yes", "Yes"],
                  ["no", "No"],
                ]}
                {...bound(key)}
              />
            ))}
            {slider("servers", "Application servers", 1, 32)}
          </div>
        </>
      )}
      <FileEditor label="The design" text={text} route={route} />
    </Bench>
  );
}
