import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cellOf } from "../../report";
import { useAnswer } from "../../views/useAnswer";
import { checkConfig } from "../api";
import { systemAtHand, useHistoryFile } from "../history/systems";
import { PageHead } from "../parts/PageHead";
import { Problem } from "../parts/states";
import type { Route } from "../route";
import { useSession } from "../session";
import { withSection, withSystem } from "./change";
import { SaveConfig } from "./ConfigNotices";
import { ConfigText } from "./ConfigText";
import { removeConfig } from "./replace";
import { SectionCard } from "./SectionCard";
import { entriesOf, parsed } from "./sections";

export function ConfigPage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { text } = session.config;
  const config = parsed(text);
  const checked = useAnswer(text, () => checkConfig(text));
  const [problem, setProblem] = useState("");
  const remove = (): void =>
    void removeConfig(session.config).catch((error: unknown) => setProblem((error as Error).message));
  const { rule, subject = "" } = route.params;
  const atHand = systemAtHand(session, useHistoryFile());
  const system = route.params.of ?? atHand;
  const notes = checked.value;
  const notesOn = (section?: string): string[] =>
    notes?.rows
      .filter((row) => cellOf(notes, row, "section") === section)
      .map((row) => String(cellOf(notes, row, "note"))) ?? [];
  return (
    <>
      <PageHead title="Config" call={null}>
        {session.isSample
          ? "This config is for the sample system only. Your own comes back with your files."
          : session.ownConfig.path
            ? `It is the file ${session.ownConfig.path}. A change is written to it at once, and holds for all pages.`
            : "It holds for all pages, and is kept on this computer for the next start."}
      </PageHead>
      <p class="buttons">
        <SaveConfig store="config" />
        {text && (
          <button type="button" class="button" onClick={remove}>
            Remove the config
          </button>
        )}
        <span class="muted">To load a file, drop it on the start page.</span>
      </p>
      {checked.error && <Problem message={checked.error} />}
      {problem && <Problem message={problem} />}
      <div class="cards">
        {config &&
          session.catalog.config.map((section) => (
            <SectionCard
              key={section.title}
              section={section}
              entries={entriesOf(config, section)}
              notes={notesOn(section.path[0])}
              suggested={
                rule && system !== undefined && section.path[0] === "accept"
                  ? { rule, subject, system }
                  : undefined
              }
              store={async (change) => {
                await session.config.change(async (latest) => {
                  const changed = await withSection(latest, session.catalog, section, change);
                  // A config that lists systems warns of an entry for any other.
                  return rule && system && config.system
                    ? withSystem(changed, session.catalog, system, {})
                    : changed;
                });
                route.set({ rule: undefined, subject: undefined, of: undefined });
              }}
            />
          ))}
      </div>
      <ConfigText key={session.isSample} isOpen={!config} />
    </>
  );
}
