import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted, formatNumber } from "../../format";
import type { Report, Table } from "../../report";
import { backend, type FoundConfig } from "../api";
import { blankRow, fileRows, showFiles } from "../files";
import { Problem } from "../parts/states";
import { optionsIn, useSession, withOptions } from "../session";
import { ColumnMapper } from "./ColumnMapper";
import { Coverage } from "./Coverage";

const firstShown = 8;

interface Props {
  /** The table of `inspect`. If that has failed, the files can still be removed. */
  files?: Table;
  /** Whether `files` is of the present files and settings. */
  isCurrent: boolean;
  /** It adds the rows, once they are read. */
  report?: Report;
  configs: FoundConfig[];
}

export function FileList({ files, isCurrent, report, configs }: Props): JSX.Element {
  const session = useSession();
  const [mapping, setMapping] = useState<string | null>(null);
  const opener = useRef<HTMLElement>();
  const [all, setAll] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const id = session.workspace?.id ?? "";
  const closeMapper = (): void => {
    setMapping(null);
    opener.current?.focus();
  };
  /** The file of the workspace that is, or holds, the file of that row. */
  const uploadOf = (name: string): { name: string } | undefined => {
    const uploads = session.workspace?.files ?? [];
    return (
      uploads.find((file) => file.name === name) ??
      uploads.find((file) => name.startsWith(`${file.name}/`) || name.startsWith(`${file.name} `))
    );
  };
  const remove = async (name: string): Promise<void> => {
    await backend.removeFile(id, name);
    const rest = files && isCurrent ? rows.filter(({ file }) => uploadOf(file)?.name !== name) : undefined;
    await showFiles(
      session,
      id,
      (latest) => {
        const choices = optionsIn(latest).table;
        const table = Array.isArray(choices)
          ? choices.filter((choice) => !choice.startsWith(`${name}=`) && !choice.startsWith(`${name}/`))
          : [];
        return withOptions(latest, { table });
      },
      { rows: rest },
    );
  };
  const rows = files
    ? fileRows(files)
    : (session.workspace?.files ?? []).map(({ name }) => ({ ...blankRow, file: name, state: "not read" }));
  const entries = rows.map((row) => {
    const name = row.file;
    if (configs.some((config) => config.name === name))
      return { ...blankRow, file: name, state: "ok", table: "Config", notes: [], input: undefined };
    const warnings =
      report?.warnings.filter((warning) => warning.file === name).map(({ message }) => message) ?? [];
    return {
      ...row,
      notes: row.problem ? [row.problem] : warnings,
      input: report?.inputs.find(({ file }) => file === name),
    };
  });
  entries.sort((a, b) => Number(b.notes.length > 0) - Number(a.notes.length > 0));
  return (
    <div class="card wide">
      <div class="card-head">
        <h2>{counted(entries.length + (files?.left_out ?? 0), "file")}</h2>
      </div>
      {problem && <Problem message={problem} />}
      <ul class="files">
        {entries.slice(0, all ? undefined : firstShown).map((entry) => {
          const { file: name, state, table, title, format, notes, input } = entry;
          const upload = uploadOf(name);
          return (
            <li key={name}>
              <code>{name}</code>
              <span>
                <span
                  class="state"
                  data-state={state === "ok" ? "ok" : state === "unusable" ? "failing" : "caution"}
                >
                  {state === "ok" ? table : state}
                </span>{" "}
                <span class="muted">{[title, format].filter(Boolean).join(" · ")}</span>
              </span>
              <span class="number">
                {input && counted(input.rows, table === "Source" ? "statement" : "row")}
                {input && input.rejected > 0 && (
                  <strong class="rejected">{`, ${formatNumber(input.rejected)} rejected`}</strong>
                )}
              </span>
              <span class="buttons">
                {format && table !== "History" && (
                  <button
                    type="button"
                    class={`button ${state === "ok" ? "quiet" : ""}`}
                    aria-expanded={mapping === name}
                    aria-label={`Map columns of ${name}`}
                    onClick={({ currentTarget }) => {
                      opener.current = currentTarget;
                      setMapping(mapping === name ? null : name);
                    }}
                  >
                    Map columns
                  </button>
                )}
                {upload && (
                  <button
                    type="button"
                    class="button quiet"
                    aria-label={`Remove ${upload.name}`}
                    onClick={() =>
                      void remove(upload.name).catch((error: unknown) => setProblem((error as Error).message))
                    }
                  >
                    {upload.name === name ? "Remove" : "Remove its container"}
                  </button>
                )}
              </span>
              <Coverage row={entry} all={isCurrent ? rows : undefined} />
              {notes.map((note) => (
                <p key={note} class="caution">
                  {note}
                </p>
              ))}
              {mapping === name && <ColumnMapper file={name} readAs={table} close={closeMapper} />}
            </li>
          );
        })}
      </ul>
      {entries.length > firstShown && (
        <p class="more">
          <button type="button" class="button" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${entries.length}`}
          </button>
        </p>
      )}
    </div>
  );
}
