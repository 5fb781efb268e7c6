import type { JSX } from "preact";
import { run } from "../api";
import { SystemChoice, useSystems } from "../history/systems";
import { Choice, TextField } from "../parts/fields";
import { useSession } from "../session";

export function ReadingSettings(): JSX.Element {
  const session = useSession();
  const bound = (name: string): { value: string; onChange: (value: string) => void } => ({
    value: String(session.options[name] ?? ""),
    onChange: (value) => session.change({ options: { ...session.options, [name]: value } }),
  });
  const fromData = ["", "As the data shows"] as const;
  const insertTemplate = async (): Promise<void> =>
    bound("config").onChange(await (await run({ command: "config" }, {})).text());
  return (
    <div class="card half">
      <h2>Settings</h2>
      <div class="field-grid">
        <SystemChoice systems={useSystems() ?? []} />
        <TextField
          label="Time zone of the SAP system"
          placeholder="Europe/Berlin"
          list="zones"
          patient
          help="Without it, times are taken as they stand"
          {...bound("tz")}
        />
        <TextField
          label="As-of time"
          placeholder="That of the export"
          patient
          help="Such as 2026-02-18T08:00"
          {...bound("now")}
        />
        <Choice
          label="01/02/2026 is"
          choices={[fromData, ["dmy", "1 February"], ["mdy", "2 January"]]}
          {...bound("date-order")}
        />
        <Choice
          label="1.200 is"
          choices={[fromData, ["comma", "1200"], ["point", "1.2"]]}
          {...bound("decimal-mark")}
        />
        <TextField
          label="Code page"
          placeholder="windows-1252"
          patient
          help="Of text that is not Unicode"
          {...bound("encoding")}
        />
      </div>
      <datalist id="zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <details class="basis" open={Boolean(session.options.config)}>
        <summary>Config: thresholds, retention classes, accepted findings</summary>
        <TextField
          label="Config file"
          lines={12}
          patient
          help="Or drop your basiscope.toml above. It counts when you leave the box"
          {...bound("config")}
        />
        {!session.options.config && (
          <button type="button" class="button" onClick={() => void insertTemplate()}>
            Start from the template
          </button>
        )}
      </details>
    </div>
  );
}
