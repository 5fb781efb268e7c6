// The config keeps each system's zone. A zone is an option only for as long as the system is not known.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withSystem, zoneIn } from "../config/change";
import { systemAtHand, useHistoryFile, type HistoryFile } from "../history/systems";
import { TextField } from "../parts/fields";
import { Problem } from "../parts/states";
import { useKept } from "../parts/useKept";
import { namedSystem, useSession, withOptions, type Session } from "../session";

/** An empty zone is taken out. */
export const keepZone = ({ ownConfig, catalog }: Session, system: string, zone: string): Promise<void> =>
  ownConfig.change((text) =>
    (zoneIn(text, system) ?? "") === zone
      ? text
      : withSystem(text, catalog, system, { tz: zone || undefined }),
  );

/** The system of the user's exports, and its zone. Either may be empty. */
export function exportsZone(session: Session, found: HistoryFile["found"]): { system: string; zone: string } {
  const system = session.isSample ? "" : namedSystem(session) || (found?.system ?? "");
  const shown = system === found?.system ? found.zone : "";
  return { system, zone: zoneIn(session.ownConfig.text, system) ?? shown };
}

export function ZoneInput(props: {
  help: string;
  value: string;
  onChange: (zone: string) => void;
}): JSX.Element {
  return (
    <>
      <TextField label="Time zone" placeholder="Europe/Berlin" list="zones" patient {...props} />
      <datalist id="zones">
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}

/** It is there during an upload too. What is typed then goes to the system once that is known. */
export function ZoneField({ found }: Pick<HistoryFile, "found">): JSX.Element {
  const session = useSession();
  const { system, zone } = exportsZone(session, found);
  const [problem, setProblem] = useState("");
  const change = (tz: string): void => {
    setProblem("");
    session.change((before) => ({ ...withOptions(before, { tz }), isZoneTyped: true }));
    if (system && !tz)
      keepZone(session, system, "").catch((error: unknown) => setProblem((error as Error).message));
  };
  return (
    <>
      <ZoneInput
        help={
          system
            ? `Of ${system}. The config keeps it`
            : "Of the SAP system. Without it, times are used as exported"
        }
        value={String(session.options.tz ?? "") || zone}
        onChange={change}
      />
      {problem && <Problem message={problem} />}
    </>
  );
}

/** Moves the option into the config. A zone that is left from earlier files goes only to a system that has none. */
function ZoneMover({ tz, tell }: { tz: string; tell: (note: string) => void }): null {
  const session = useSession();
  const file = useHistoryFile();
  const exports = exportsZone(session, file?.found);
  const isOnlyHistory = Boolean(file?.name) && file?.exports.length === 0;
  const system = isOnlyHistory ? systemAtHand(session, file) : exports.system;
  const isKept = Boolean(exports.zone) || file?.systems.includes(system ?? "");
  useEffect(() => {
    if (!file?.isCurrent || !(system || isOnlyHistory)) return;
    const move = async (): Promise<void> => {
      if (system && (session.isZoneTyped || !isKept)) {
        await keepZone(session, system, tz);
        tell(`The config now keeps ${system} in the time zone ${tz}.`);
      }
      session.change(({ ownOptions }) =>
        ownOptions.tz === tz ? { ownOptions: { ...ownOptions, tz: "" } } : {},
      );
    };
    // A zone that does not exist stays an option, and every report says so.
    move().catch(() => undefined);
  }, [tz, system, isOnlyHistory, file?.isCurrent]);
  return null;
}

/** On every page, since the user need not wait for an upload. */
export function ZoneKeeper(): JSX.Element {
  const { ownOptions, catalog, isSample, isZoneTyped, hasFiles, workspace } = useSession();
  const [note, setNote] = useKept(`zone in ${String(workspace?.id)}`, "");
  const tz = String(ownOptions.tz ?? "");
  // That of --tz holds for all files, as on the command line.
  const isToMove = tz && hasFiles && !isSample && (isZoneTyped ?? tz !== catalog.options?.tz);
  return (
    <>
      {isToMove && <ZoneMover tz={tz} tell={setNote} />}
      {note && (
        <p class="caution other-config" role="status">
          <span>{note}</span>
          <button type="button" class="button" onClick={() => setNote("")}>
            OK
          </button>
        </p>
      )}
    </>
  );
}
