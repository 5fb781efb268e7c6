import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { stringify } from "smol-toml";
import { useAnswer } from "../../views/useAnswer";
import { checkConfig, withoutPlace, type Section } from "../api";
import { PageHead } from "../parts/PageHead";
import { Problem } from "../parts/states";
import type { Route } from "../route";
import { useSession } from "../session";
import { SaveConfig } from "./ConfigNotices";
import { ConfigText } from "./ConfigText";
import { removeConfig } from "./replace";
import { SectionCard } from "./SectionCard";
import { entriesOf, parsed, withEntries, type Entry } from "./sections";

async function withSection(
  text: string,
  version: number,
  section: Section,
  change: (entries: Entry[]) => Entry[],
): Promise<string> {
  const config = parsed(text);
  if (!config) throw new Error("The config's text has got a fault meanwhile. Correct that first.");
  const changed = stringify(withEntries({ version, ...config }, section, change(entriesOf(config, section))));
  await checkConfig(changed).catch(withoutPlace);
  return changed;
}

export function ConfigPage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { text } = session.config;
  const config = parsed(text);
  const checked = useAnswer(text, () => checkConfig(text));
  const [problem, setProblem] = useState("");
  const remove = (): void =>
    void removeConfig(session.config).catch((error: unknown) => setProblem((error as Error).message));
  const { rule, subject = "" } = route.params;
  return (
    <>
      <PageHead title="Config" call={null}>
        {session.isSample
          ? "This config is for the sample system only. Your own comes back with your files."
          : session.ownConfig.is_given
            ? "It came with --config. A change holds for all pages until basiscope ends, and is written to no file."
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
              suggested={rule && section.path[0] === "accept" ? { rule, subject } : undefined}
              store={async (change) => {
                await session.config.change((latest) =>
                  withSection(latest, session.catalog.config_version, section, change),
                );
                route.set({ rule: undefined, subject: undefined });
              }}
            />
          ))}
      </div>
      <ConfigText key={session.isSample} isOpen={!config} />
    </>
  );
}
