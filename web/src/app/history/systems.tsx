import type { JSX } from "preact";
import { fileRows, systemsIn } from "../files";
import { Choice } from "../parts/fields";
import { useReport } from "../parts/useReport";
import { namedSystem, useSession, type Session } from "../session";

export interface HistoryFile {
  /** Absent if there is no history among the files. */
  name?: string;
  systems: string[];
  /** The names of the other files that can be read. */
  exports: string[];
  /** A history that is not read, since it came with a folder. */
  skipped?: string;
  /** The system that the exports show, and the zone that they or the config have for it. */
  found?: { system: string; zone: string };
  /** All this is of the files as they are now. */
  isCurrent: boolean;
}

/** Undefined until it is known. */
export function useHistoryFile(): HistoryFile | undefined {
  const session = useSession();
  const answer = useReport(session.hasFiles ? session.call("inspect") : null);
  const report = answer.value?.report;
  const files = report?.tables.files;
  if (!session.hasFiles || answer.error) return { systems: [], exports: [], isCurrent: !answer.busy };
  if (!files) return undefined;
  const rows = fileRows(files);
  const history = rows.find(({ table, state }) => table === "History" && state === "ok");
  return {
    name: history?.file,
    systems: systemsIn(history ? [history] : []),
    exports: rows.filter((row) => row !== history && row.state === "ok").map(({ file }) => file),
    skipped: rows.find(({ table, state }) => table === "History" && state !== "ok")?.file,
    found: report.system ? { system: report.system, zone: report.zone ?? "" } : undefined,
    isCurrent: !answer.busy,
  };
}

/** The systems of the history among the files: none without one, and undefined until that is known. */
export function useSystems(): string[] | undefined {
  return useHistoryFile()?.systems;
}

/** The system that reports are of. It is empty if nothing shows it, and undefined until that is known. */
export function systemAtHand(session: Session, file?: HistoryFile): string | undefined {
  if (!file) return undefined;
  if (!file.name) return namedSystem(session) || (file.found?.system ?? "");
  return file.systems.length === 1
    ? file.systems[0]
    : String(session.options.system ?? "") || (file.found?.system ?? "");
}

/** It holds for all pages. */
export function SystemChoice({ systems }: { systems: string[] }): JSX.Element | null {
  const session = useSession();
  if (systems.length < 2 && !session.options.system) return null;
  return (
    <Choice
      label="System of the history"
      choices={[["", "None chosen"], ...systems.map((name) => [name, name] as const)]}
      value={String(session.options.system ?? "")}
      onChange={(system) => session.changeOptions({ system })}
    />
  );
}
