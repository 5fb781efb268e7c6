import type { JSX } from "preact";
import { Choice, TextField } from "../parts/fields";
import { OneSystem } from "../parts/states";
import type { Route } from "../route";
import { useSession } from "../session";
import { Bench } from "./Bench";
import { among, formOf } from "./form";

const usual = {
  source:
    "SELECT SINGLE * FROM zrates INTO @DATA(rate)\n  WHERE currency = @currency AND valid_from = @day.\n\nSELECT * FROM zrates INTO TABLE @DATA(rates)\n  WHERE valid_from = @day.\n",
  release: "",
  table: "ZRATES",
  buffering: "generic2",
  keys: "MANDT, CURRENCY, VALID_FROM",
};

export function StatementTab({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { values, bound } = formOf(usual, route);
  const keys = values.keys.split(/[\s,;]+/).filter(Boolean);
  const generic = keys
    .slice(1)
    .map((_, i) => [`generic${i + 1}`, `Generic: ${keys.slice(0, i + 1).join(", ")}`] as const);
  const kinds: (readonly [string, string])[] = [
    ["full", "Full"],
    ...generic,
    ["single", "Single records"],
    ["none", "None"],
  ];
  // A generic key that has become the whole key buffers single records.
  const buffering = among(kinds, values.buffering, "single");
  const buffered = values.table.trim() && `${values.table}=${buffering}:${keys.join(",")}`;
  const call = session.call(
    "buffer/sql",
    { release: values.release, buffered, source: "Your text" },
    { files: [{ name: "Your text", text: values.source }] },
  );
  return (
    <Bench
      route={route}
      call={values.source.trim() ? call : null}
      wide
      nothing="Paste a statement or a whole program."
    >
      <div class="card">
        <OneSystem />
        <TextField label="ABAP source, or SQL from ST04 or ST05" lines={12} {...bound("source")} />
        <Choice
          label="Release"
          choices={[
            ["", "As in the config, or 7.52"],
            ...["7.00", "7.02", "7.31", "7.40", "7.50", "7.52", "7.53", "7.54", "7.57", "7.58"].map(
              (release) => [release, release] as const,
            ),
          ]}
          {...bound("release")}
        />
      </div>
      <div class="card">
        <h2>A setting to assume</h2>
        <TextField
          label="Table"
          help="This counts before your exports. Leave it empty to take every table from them"
          {...bound("table")}
        />
        <TextField label="Key fields" help="In their order, with the client" {...bound("keys")} />
        <Choice label="Buffering" choices={kinds} {...bound("buffering")} value={buffering} />
      </div>
    </Bench>
  );
}
