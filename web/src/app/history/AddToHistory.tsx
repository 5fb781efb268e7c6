import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../format";
import type { Report } from "../../report";
import { Part } from "../../views/Area";
import { backend, type Catalog } from "../api";
import { zoneIn } from "../config/change";
import { showFiles } from "../files";
import { TextField } from "../parts/fields";
import { Verdict } from "../parts/Results";
import { useKept } from "../parts/useKept";
import { useWork } from "../parts/work";
import { useSession, wholeTables, withLatestConfig, withOptions } from "../session";
import { exportsZone, keepZone, ZoneInput } from "../start/zones";
import type { HistoryFile } from "./systems";
import { SaveHistory } from "./UnsavedHistory";

const usualName = "basiscope-history.db";

/** The page can start a history, and add to any. The server adds only to the one that it was started on. */
export const canAddTo = ({ commands, history }: Catalog, name?: string): boolean =>
  commands.some((command) => command.name === "history/add") && (!history || history === name);

const useAdded = (): [Report | null, (report: Report) => void] => useKept<Report | null>("addition", null);

/** In place of whatever would change the files, since that would end the addition. */
export function WhileAdding(): JSX.Element {
  return (
    <div class="card" role="status" aria-busy="true">
      <h2>The exports are being added to the history</h2>
      <p class="muted">You can add or remove files when that is done, or after you cancel it.</p>
    </div>
  );
}

export function AddToHistory({
  name,
  systems,
  exports,
  skipped,
  found: shown,
}: HistoryFile): JSX.Element | null {
  const session = useSession();
  const found = exportsZone(session, shown);
  const [typed, setTyped] = useState<{ system?: string; zone?: string }>({});
  const [partial, setPartial] = useState(false);
  const work = useWork("addition");
  const [, showAdded] = useAdded();
  const { workspace, addition } = session;
  if (!canAddTo(session.catalog, name) || !workspace || session.isSample || exports.length === 0) return null;
  if (skipped && !name)
    return (
      <p class="caution">
        The history {skipped} came with a folder, so it is not read. To add to it, add that file by itself on
        the start page. To start a new history, remove it there.
      </p>
    );

  // A file that the user has chosen has a fingerprint, and one that was made here has none.
  const isLastAddition = !!name && name === addition?.name && !session.fingerprints?.[name];
  const system = (typed.system ?? found.system).trim().toUpperCase();
  const isNewSystem = system !== "" && !systems.includes(system);
  const zone =
    typed.zone ?? zoneIn(session.config.text, system) ?? (String(session.options.tz ?? "") || found.zone);
  const add = async (signal: AbortSignal): Promise<void> => {
    const target = name ?? usualName;
    if (isNewSystem && zone) await keepZone(session, system, zone);
    // The config or the history has the zone by now.
    const options = { system, tz: "", partial, ...(partial && { whole: "" }) };
    const call = await withLatestConfig(session, session.call("history/add", options));
    const { report, history } = await backend.addToHistory(call, target, signal);
    showAdded(report);
    setTyped({});
    // They must not be added once more, under the name of the next system.
    for (const file of workspace.files)
      if (file.name !== target) await backend.removeFile(workspace.id, file.name);
    if (history) {
      await backend.addFile(workspace.id, target, history);
      const isNew = isLastAddition ? addition.isNew : !name;
      session.change({ addition: { history, name: target, state: "unsaved", isNew } });
    }
    await showFiles(session, workspace.id, (latest) => ({
      ...withOptions(latest, { now: "", table: [], ...(history && { system }) }),
      fingerprints: {},
    }));
  };
  const begin = (): void =>
    work.start(
      {
        doing: "Adding to the history",
        failed: "The addition to the history did not finish.",
        cancelled: "You cancelled the addition. The page History shows what the history has now.",
      },
      add,
    );
  const wouldLose = addition !== undefined && addition.state !== "saved" && !isLastAddition;
  const whole = Object.keys(wholeTables(session));
  if (work.running) return <WhileAdding />;
  return (
    <div class="card">
      <h2>{name ? `Add to ${name}` : "Start a history"}</h2>
      <p class="muted">
        It takes the data of one system, or the extracts of several, from {counted(exports.length, "export")}{" "}
        on the start page. After that, the history is the only file in that list.
      </p>
      <div class="field-grid">
        <TextField
          label="System"
          placeholder="PRD"
          list="systems"
          help="The extractor's files name it themselves"
          value={typed.system ?? found.system}
          onChange={(text) => setTyped({ ...typed, system: text })}
        />
        {isNewSystem && (
          <ZoneInput
            help={`${system} is new in this history, which will keep it ${zone ? `in ${zone}` : "without a zone"}`}
            value={zone}
            onChange={(text) => setTyped({ ...typed, zone: text })}
          />
        )}
        <label class="check">
          <input
            type="checkbox"
            checked={partial}
            onChange={(event) => setPartial(event.currentTarget.checked)}
          />
          The exports are filtered, so what they lack has not been deleted
        </label>
      </div>
      {whole.length > 0 && !partial && (
        <p class="muted">
          As you have said on the start page, it takes {whole.join(", ")} for the whole table.
        </p>
      )}
      <datalist id="systems">
        {systems.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      <p class="buttons">
        <button type="button" class="button primary" disabled={wouldLose} onClick={begin}>
          Add to the history
        </button>
        {wouldLose && (
          <span class="muted">First save the history that you have added to, and check the file.</span>
        )}
      </p>
    </div>
  );
}

/** What the last addition has kept. */
export function Addition(): JSX.Element | null {
  const { addition } = useSession();
  const [report] = useAdded();
  if (!report) return null;
  return (
    <>
      <h2>The last addition</h2>
      <Verdict report={report} />
      {["kept", "added"].map((id) => (
        <Part key={id} report={report} id={id} />
      ))}
      {addition?.state === "saved" && (
        <p class="buttons">
          <SaveHistory />
        </p>
      )}
    </>
  );
}
