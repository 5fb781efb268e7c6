import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cellOf, type Report } from "../../report";
import { useAnswer } from "../../views/useAnswer";
import { reportOf, type Options } from "../api";
import { Choice } from "../parts/fields";
import { Await, Problem } from "../parts/states";
import { useKept } from "../parts/useKept";
import { useSession } from "../session";

const listOf = (option: Options[string] | undefined): string[] => (Array.isArray(option) ? option : []);

/** Each heading as --column names it, and the field that it is read as. */
function headingsIn({ tables: { columns } }: Report, file: string): { heading: string; field: string }[] {
  const seen = new Map<string, number>();
  return (columns?.rows ?? [])
    .filter((row) => row[0] === file)
    .map((row) => {
      const label = String(columns && cellOf(columns, row, "heading"));
      seen.set(label, (seen.get(label) ?? 0) + 1);
      const number = seen.get(label) ?? 1;
      return {
        heading: number > 1 ? `${label}#${number}` : label,
        field: String((columns && cellOf(columns, row, "field")) ?? ""),
      };
    });
}

/** Lets the user say which table a file is, and which of its columns holds each field. */
export function ColumnMapper({
  file,
  readAs,
  close,
}: {
  file: string;
  readAs: string;
  close: () => void;
}): JSX.Element {
  const session = useSession();
  const [name, setName] = useState(readAs);
  const [byTable, setByTable] = useKept<Partial<Record<string, Record<string, string>>>>(
    `mapping of ${file}`,
    {},
  );
  const chosen = byTable[name] ?? {};
  const spec = session.catalog.tables.find((each) => each.name === name);
  const tableAfter = (options: Options): string[] => [
    ...listOf(options.table).filter((choice) => !choice.startsWith(`${file}=`)),
    ...(spec ? [`${file}=${name}`] : []),
  ];
  const headings = useAnswer(name, async (signal) =>
    headingsIn(
      await reportOf(session.call("inspect", { table: tableAfter(session.options) }), signal, {
        page: { table: "columns", search: file, limit: 10_000 },
      }),
      file,
    ),
  );
  const now = (field: string): string =>
    headings.value?.find((column) => column.field === field)?.heading ?? "";
  const fieldsOf = (heading: string): string[] =>
    Object.keys(chosen).filter((field) => heading !== "" && chosen[field] === heading);
  const twice = Object.values(chosen).find((heading) => fieldsOf(heading).length > 1);
  const apply = (): void => {
    if (twice) return;
    // Choices for other files of this table stay, unless this file has their headings too.
    const keptOf = (options: Options): string[] =>
      listOf(options.column).filter(
        (mapping) =>
          !headings.value?.some(
            ({ heading }) =>
              (fieldsOf(heading).length > 0 &&
                mapping.startsWith(`${name}.`) &&
                mapping.endsWith(`=${heading}`)) ||
              Object.keys(chosen).some(
                (field) => mapping.replace("=!", "=") === `${name}.${field}=${heading}`,
              ),
          ),
      );
    const added = Object.entries(chosen).flatMap(([field, heading]) =>
      heading || now(field) ? [`${name}.${field}=${heading || `!${now(field)}`}`] : [],
    );
    // The user's word that a table is whole was not given for this file.
    if (name !== readAs) session.change({ whole: undefined });
    session.changeOptions((latest) => ({ table: tableAfter(latest), column: [...keptOf(latest), ...added] }));
    setByTable({});
    close();
  };
  return (
    <div class="mapper">
      <Choice
        label="Which table is this file?"
        value={name}
        help={spec?.how}
        choices={[
          ["", "Choose one"],
          ...session.catalog.tables.map((each) => [each.name, `${each.name}: ${each.title}`] as const),
        ]}
        onChange={setName}
      />
      <Await answer={headings}>
        {(columns) =>
          spec ? (
            <div class="field-grid">
              {spec.fields.map((field) => (
                <Choice
                  key={field.name}
                  label={field.name + (field.required ? " (required)" : "")}
                  help={field.meaning}
                  value={chosen[field.name] ?? (fieldsOf(now(field.name)).length > 0 ? "" : now(field.name))}
                  choices={[
                    ["", "Not in the file"],
                    ...columns.map(({ heading }) => [heading, heading] as const),
                  ]}
                  onChange={(heading) =>
                    setByTable({ ...byTable, [name]: { ...chosen, [field.name]: heading } })
                  }
                />
              ))}
            </div>
          ) : (
            <p class="muted">Its columns: {columns.map(({ heading }) => heading).join(", ")}</p>
          )
        }
      </Await>
      {twice && (
        <Problem
          message={`${twice} is chosen for ${fieldsOf(twice).join(" and ")}. A column can be only one field.`}
        />
      )}
      <p class="buttons">
        <button type="button" class="button primary" onClick={apply}>
          Use these columns
        </button>
        <button type="button" class="button" onClick={close}>
          Close
        </button>
      </p>
    </div>
  );
}
