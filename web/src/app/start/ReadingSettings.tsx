import type { JSX } from "preact";

import { SystemChoice, useSystems } from "../history/systems";
import { Choice, TextField } from "../parts/fields";
import { href } from "../route";
import { useSession } from "../session";

export function ReadingSettings(): JSX.Element {
  const session = useSession();
  const bound = (name: string): { value: string; onChange: (value: string) => void } => ({
    value: String(session.options[name] ?? ""),
    onChange: (value) => session.changeOptions({ [name]: value }),
  });
  const fromData = ["", "As the data shows"] as const;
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
          help="Without it, times are used as exported"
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
          label="Date order: 01/02/2026 is"
          choices={[fromData, ["dmy", "1 February"], ["mdy", "2 January"]]}
          {...bound("date-order")}
        />
        <Choice
          label="Decimal mark: 1.200 is"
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
        <TextField
          label="Separator"
          placeholder="As the data shows"
          patient
          help="Of CSV files: one character, or tab"
          {...bound("separator")}
        />
        <TextField
          label="Header line"
          placeholder="As the data shows"
          patient
          help="The number of the line with the headings"
          {...bound("header-line")}
        />
      </div>
      <datalist id="zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <p class={session.config.text ? "caution" : "muted"}>
        {session.config.text ? "Your " : "In the "}
        <a href={href("settings")}>config</a>
        {session.config.text
          ? " is in use, with its retention classes and accepted findings."
          : " you set retention classes, holds, owners, deadlines and accepted findings."}
      </p>
    </div>
  );
}
