import type { JSX } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { isNumeric, textOf } from "../format";
import { cellOf, type Cell, type Column, type Table } from "../report";
import { say } from "../translation";
import { LiveContext, type PageQuery, type PageSource } from "./live";
import { localPage } from "./localPage";
import { useAnswer } from "./useAnswer";

const shortTable = 20;

function DataCell({
  cell,
  text,
  column,
  href,
}: {
  cell: Cell | undefined;
  text: string;
  column: Column;
  href?: string;
}): JSX.Element {
  const marked = ["state", "status", "verdict", "advice"].includes(column.key) && text !== "";
  return (
    <td class={isNumeric(column.unit) ? "number" : text.length > 40 ? "long" : ""}>
      {marked ? (
        <span class="state" data-state={cell}>
          {text}
        </span>
      ) : href ? (
        <a href={href}>{text}</a>
      ) : (
        text
      )}
    </td>
  );
}

function Pager({
  query,
  matches,
  go,
}: {
  query: PageQuery;
  matches: number;
  go: (offset: number) => void;
}): JSX.Element | null {
  const { offset, limit } = query;
  if (matches <= limit) return null;
  // A disabled button would lose the keyboard's focus.
  const button = (label: string, to: number): JSX.Element => {
    const possible = to >= 0 && to < matches;
    return (
      <button type="button" class="button" aria-disabled={!possible} onClick={() => possible && go(to)}>
        {label}
      </button>
    );
  };
  return (
    <p class="more">
      {button(say("Previous"), offset - limit)}
      {button(say("Next"), offset + limit)}
      {say("{first} to {last} of {all} rows", {
        first: offset + 1,
        last: Math.min(matches, offset + limit),
        all: matches,
      })}
    </p>
  );
}

interface Props {
  table: Table;
  /** Where the rows come from, if `table` has only the first. */
  source?: PageSource;
  pageSize?: number;
  unsortable?: string[];
  onQuery?: (query: PageQuery) => void;
  firstQuery?: Partial<PageQuery>;
  /** What the search looks at, if not every column. */
  searched?: string;
}

export function DataTable({
  table,
  source,
  pageSize = 10,
  unsortable = [],
  onQuery,
  firstQuery,
  searched,
}: Props): JSX.Element {
  const live = useContext(LiveContext);
  const [asked, setAsked] = useState({ search: "", sort: "", descending: false, offset: 0, ...firstQuery });
  // The address may change while the table stays.
  const given = JSON.stringify(firstQuery);
  useLayoutEffect(() => {
    if (JSON.stringify({ ...asked, ...firstQuery }) !== JSON.stringify(asked))
      setAsked({ ...asked, ...firstQuery, offset: 0 });
  }, [given]);
  const isLong = table.rows.length > shortTable || source !== undefined;
  const query: PageQuery = { ...asked, limit: isLong ? pageSize : shortTable };
  const key = JSON.stringify(query);
  const isFirst = !asked.search && !asked.sort && asked.offset === 0;
  const local = useMemo(() => localPage(table, query), [table, key]);
  const remote = useAnswer(
    source && !isFirst ? key + JSON.stringify([table.left_out, table.rows[0]]) : null,
    (signal) => source?.(query, signal) ?? Promise.resolve(local),
  );
  const first = {
    table: { ...table, rows: table.rows.slice(0, query.limit), left_out: 0 },
    matches: table.rows.length + table.left_out,
  };
  const page = source ? (remote.value ?? first) : local;
  const columns = table.columns
    .map((column, index) => ({ column, index }))
    .filter(
      ({ column, index }) =>
        !column.for_programs &&
        [table, page.table].some(({ rows }) => rows.some((row) => row[index] !== null)),
    );
  const whole = source && remote.value ? remote.value.table : table;
  const unnamed = whole.unnamed_rows?.map((place) => whole.rows[place]) ?? [];
  const ask = (change: Partial<PageQuery>): void => {
    const next = { ...asked, offset: 0, ...change };
    setAsked(next);
    onQuery?.({ ...query, ...next });
  };
  const sortBy = ({ key: sort, unit }: Column): void =>
    ask({ sort, descending: asked.sort === sort ? !asked.descending : unit !== "text" });
  return (
    <div
      class={`card ${columns.length > 3 && (table.display || columns.length > 4) ? "wide" : "half"}`}
      aria-busy={remote.busy}
    >
      <div class="card-head">
        <h3>{table.title}</h3>
        {isLong && (
          <input
            type="search"
            placeholder={searched ?? say("Search")}
            aria-label={say("Search: {table}", { table: table.title })}
            value={asked.search}
            onInput={(event) => ask({ search: event.currentTarget.value })}
          />
        )}
      </div>
      {remote.error && (
        <p role="alert" class="problem">
          {remote.error}
        </p>
      )}
      <div
        class="scroll"
        tabIndex={0}
        role="group"
        aria-label={table.title}
        hidden={remote.error !== undefined || columns.length === 0}
      >
        <table>
          <thead>
            <tr>
              {columns.map(({ column, index }) => (
                <th
                  key={index}
                  scope="col"
                  class={isNumeric(column.unit) ? "number" : ""}
                  aria-sort={
                    asked.sort === column.key ? (asked.descending ? "descending" : "ascending") : undefined
                  }
                >
                  {unsortable.includes(column.key) ? (
                    column.label
                  ) : (
                    <button type="button" onClick={() => sortBy(column)}>
                      {column.label}
                    </button>
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.table.rows.map((row, number) => (
              <tr key={number}>
                {columns.map(({ column, index }) => (
                  <DataCell
                    key={index}
                    column={column}
                    cell={row[index]}
                    text={textOf(page.table, number, index)}
                    href={
                      row[index] === null || (index === 0 && unnamed.includes(row))
                        ? undefined
                        : live?.cellLink(column.key, (wanted) => cellOf(table, row, wanted))
                    }
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {page.matches === 0 && <p class="muted">{asked.search ? say("No row matches.") : say("None.")}</p>}
      <Pager query={query} matches={page.matches} go={(offset) => ask({ offset })} />
      {page.table.left_out > 0 && (
        <p class="note">
          {say("Sorting and searching leave out the last {rows:# row|# rows} of this table.", {
            rows: page.table.left_out,
          })}
        </p>
      )}
      {table.note && <p class="note">{table.note}</p>}
    </div>
  );
}
