import type { JSX } from "preact";

import { SystemChoice, useHistoryFile } from "../history/systems";
import { Choice, TextField } from "../parts/fields";
import { href } from "../route";
import { namedSystem, useSession } from "../session";
import { ZoneField } from "./zones";

export function ReadingSettings(): JSX.Element {
  const session = useSession();
  const file = useHistoryFile();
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
        <SystemChoice systems={file?.systems ?? []} />
        {session.hasFiles && !session.isSample && !file?.name && (
          <TextField
            label="System of the exports"
            placeholder={file?.found?.system ?? "They do not show it"}
            patient
            help="It chooses the config's entries for one system"
            value={namedSystem(session)}
            onChange={(system) =>
              session.change(({ workspace }) => ({
                named: { version: workspace?.version, system: system.trim().toUpperCase() },
              }))
            }
          />
        )}
        {/* A history knows the zones of its systems. */}
        {(!file?.name || file.exports.length > 0) && <ZoneField found={file?.found} />}
        <Choice
          choices={[["", "As the config says"], ...session.catalog.languages]}
          label="Language of reports"
          value={String(session.ownOptions.language ?? "")}
          onChange={(language) =>
            session.change(({ ownOptions }) => ({ ownOptions: { ...ownOptions, language } }))
          }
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
