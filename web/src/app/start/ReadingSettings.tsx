import type { JSX } from "preact";

import { SystemChoice, useSystems } from "../history/systems";
import { Choice, TextField } from "../parts/fields";
import { href } from "../route";
import { useSession } from "../session";

export function ReadingSettings(): JSX.Element {
  const session = useSession();
  const declared = session.catalog.commands.flatMap(({ options }) => options);
  const bound = (name: string): { label: string; value: string; onChange: (value: string) => void } => ({
    label: declared.find((option) => option.name === name)?.label ?? name,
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
          placeholder="Europe/Berlin"
          list="zones"
          patient
          help="Of the SAP system. Without it, times are used as exported"
          {...bound("tz")}
        />
        <TextField
          placeholder="That of the export"
          patient
          help="Such as 2026-02-18T08:00"
          {...bound("now")}
        />
        <Choice
          choices={[fromData, ["dmy", "01/02 is 1 February"], ["mdy", "01/02 is 2 January"]]}
          {...bound("date-order")}
        />
        <Choice
          choices={[fromData, ["comma", "1.200 is 1200"], ["point", "1.200 is 1.2"]]}
          {...bound("decimal-mark")}
        />
        <TextField
          placeholder="windows-1252"
          patient
          help="Of text that is not Unicode"
          {...bound("encoding")}
        />
        <TextField
          placeholder="As the data shows"
          patient
          help="Of CSV files: one character, or tab"
          {...bound("separator")}
        />
        <TextField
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
