// What the user has said about the files must not outlive them: the system of a history, and which tables are whole.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { cellOf, type Table } from "../report";
import { useAnswer } from "../views/useAnswer";
import { backend, reportOf, type Catalog, type Settings } from "./api";
import { lookEvery } from "./config/useConfig";
import { optionsIn, wholeTables, withOptions, type Session } from "./session";

export const blankRow = {
  file: "",
  state: "",
  table: "",
  title: "",
  format: "",
  problem: "",
  coverage: "",
  coverage_reason: "",
};

/** A row of the table `files` of `inspect`. */
export type FileRow = typeof blankRow;

export const fileRows = (files: Table): FileRow[] =>
  files.rows.map(
    (row) =>
      Object.fromEntries(
        Object.keys(blankRow).map((key) => [key, String(cellOf(files, row, key) ?? "")]),
      ) as FileRow,
  );

export const tableBehind = ({ tables }: Catalog, name: string): string =>
  tables.find((spec) => spec.name === name)?.stands_for ?? name;

export const filesOfTable = (catalog: Catalog, rows: FileRow[], name: string): string[] =>
  rows.filter(({ table }) => tableBehind(catalog, table) === name).map(({ file }) => file);

export const systemsIn = (rows: FileRow[]): string[] =>
  rows.flatMap(({ table, state, title }) => (table === "History" && state === "ok" ? title.split(", ") : []));

/** As many rows as one answer may have. */
export const mostFiles = 10_000;

export async function inspect(
  session: Session,
  workspace?: string,
  signal?: AbortSignal,
): Promise<FileRow[]> {
  const call = session.call("inspect", {}, { workspace });
  const { files } = (await reportOf(call, signal, { rows: mostFiles })).tables;
  return files ? fileRows(files) : [];
}

const lacksSystem = (rows: FileRow[], system: unknown): boolean =>
  Boolean(system) && !systemsIn(rows).includes(String(system).toUpperCase());

/**
 * Shows the workspace, to which files were added or from which some were removed. `more` changes with it. To learn
 * what the files are, this may have to read them, unless the caller has their `rows`.
 */
export async function showFiles(
  session: Session,
  id: string,
  more: (latest: Settings) => Partial<Settings>,
  known: { rows?: FileRow[]; signal?: AbortSignal } = {},
): Promise<void> {
  const workspace = await backend.workspace(id);
  const { whole, ownOptions } = session.latest();
  const matters = Boolean(whole ?? ownOptions.system);
  const rows = known.rows ?? (matters ? await inspect(session, id, known.signal).catch(() => []) : []);
  session.change((before) => {
    const stillWhole = Object.entries(before.workspace?.id === id ? wholeTables(before) : {}).filter(
      ([table, files]) =>
        JSON.stringify(files) === JSON.stringify(filesOfTable(session.catalog, rows, table)),
    );
    const after = {
      ...before,
      ...(lacksSystem(rows, optionsIn(before).system) && withOptions(before, { system: "" })),
      workspace,
      whole:
        stillWhole.length > 0
          ? { version: workspace.version, files: Object.fromEntries(stillWhole) }
          : undefined,
    };
    return { ...after, ...more(after) };
  });
}

/** A link or another browser can also leave a system chosen that no history among the files has. */
export function useSystemCheck(session: Session): void {
  const { workspace, hasFiles, options } = session;
  const { value: rows, busy } = useAnswer(
    hasFiles && options.system ? (workspace?.version ?? "") : null,
    (signal) => inspect(session, workspace?.id, signal),
  );
  const isStray = rows && !busy && lacksSystem(rows, options.system);
  useLayoutEffect(() => {
    if (isStray) session.changeOptions({ system: "" });
  }, [isStray]);
}

/** A nightly job may add to the server's history. Its new version makes every page ask again. */
export function useHistoryWatch(session: Session): void {
  useEffect(() => {
    const look = async (): Promise<void> => {
      const shown = session.latest().workspace;
      if (!shown || document.hidden) return;
      const now = await backend.workspace(shown.id);
      // Whoever adds or removes files shows them when that is done.
      const isNews = now.version !== shown.version && now.files.length === shown.files.length;
      if (isNews && session.latest().workspace === shown) session.change({ workspace: now });
    };
    if (!session.catalog.history) return;
    const timer = setInterval(() => void look().catch(() => undefined), lookEvery);
    return () => clearInterval(timer);
  }, []);
}
