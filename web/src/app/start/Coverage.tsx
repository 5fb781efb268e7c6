import type { JSX } from "preact";
import { filesOfTable, tableBehind, type FileRow } from "../files";
import { useSession, wholeTables } from "../session";

const labels: Partial<Record<string, string>> = {
  whole: "The whole table",
  selection: "A selection",
  unknown: "Perhaps not the whole table",
};

/**
 * How much of its table a file holds, and the user's word on that. The word is for all files of the table, so it can be
 * given only once `all` files are known.
 */
export function Coverage({ row, all }: { row: FileRow; all?: FileRow[] }): JSX.Element | null {
  const session = useSession();
  const { coverage, coverage_reason: reason } = row;
  const table = tableBehind(session.catalog, row.table);
  const label = labels[coverage];
  if (!label) return null;
  const isSaid = table in wholeTables(session);
  const files = filesOfTable(session.catalog, all ?? [], table);
  const version = session.workspace?.version ?? "";
  const toggle = (): void =>
    session.change((latest) => {
      if (latest.workspace?.version !== version) return {};
      const others = Object.entries(wholeTables(latest)).filter(([name]) => name !== table);
      return {
        whole: { version, files: { ...Object.fromEntries(others), ...(!isSaid && { [table]: files }) } },
      };
    });
  return (
    <p class="coverage">
      <span>
        <strong>{label}</strong>
        <span class="muted">: {reason}.</span>
      </span>
      {(isSaid || label !== labels.whole) && (
        <button type="button" class="button quiet" aria-disabled={!all} onClick={all && toggle}>
          {isSaid
            ? "Take that back"
            : files.length > 1
              ? `These ${files.length} files are the whole table`
              : "This is the whole table"}
          <span class="unseen"> ({table})</span>
        </button>
      )}
    </p>
  );
}
