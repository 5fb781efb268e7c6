import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cellOf, type Report } from "../../report";
import { useAnswer } from "../../views/useAnswer";
import { reportOf, type Catalog, type Options } from "../api";
import { withSection } from "../config/change";
import { isSame, type Entry } from "../config/sections";
import { Choice } from "../parts/fields";
import { Await, Problem } from "../parts/states";
import { useKept } from "../parts/useKept";
import { useSession } from "../session";

const listOf = (option: Options[string] | undefined): string[] => (Array.isArray(option) ? option : []);

interface Column {
  label: string;
  /** With a number, where the label comes again. */
  heading: string;
  /** What it is read as now. */
  field: string;
}

function headingsIn({ tables: { columns } }: Report, file: string): Column[] {
  const seen = new Map<string, number>();
  return (columns?.rows ?? [])
    .filter((row) => row[0] === file)
    .map((row) => {
      const label = String(columns && cellOf(columns, row, "heading"));
      seen.set(label, (seen.get(label) ?? 0) + 1);
      const number = seen.get(label) ?? 1;
      return {
        label,
        heading: number > 1 ? `${label}#${number}` : label,
        field: String((columns && cellOf(columns, row, "field")) ?? ""),
      };
    });
}

/** Puts `layout` in the place of any that has the same headings. */
function withLayout(text: string, catalog: Catalog, layout: Entry): Promise<string> {
  return withSection(text, catalog, { path: ["layout"], shape: "list" }, (entries) => [
    ...entries.filter(({ headings }) => !isSame(headings, layout.headings)),
    layout,
  ]);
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
  const [problem, setProblem] = useState("");
  // Where several columns could be the field, the user must choose.
  const now = (field: string): string => {
    const [first, second] = headings.value?.filter((column) => column.field === field) ?? [];
    return first && !second ? first.heading : "";
  };
  const fieldsOf = (heading: string): string[] =>
    Object.keys(chosen).filter((field) => heading !== "" && chosen[field] === heading);
  const twice = Object.values(chosen).find((heading) => fieldsOf(heading).length > 1);
  const headingOf = (field: string): string =>
    chosen[field] ?? (fieldsOf(now(field)).length > 0 ? "" : now(field));
  const apply = async (): Promise<void> => {
    const columns = headings.value;
    if (twice || !columns) return;
    if (spec && Object.keys(chosen).length > 0) {
      const fieldOf = ({ heading }: Column): string =>
        spec.fields.find((field) => headingOf(field.name) === heading)?.name ?? "";
      const layout = {
        table: name,
        headings: columns.map(({ label }) => label),
        fields: columns.map(fieldOf),
      };
      await session.config.change((latest) => withLayout(latest, session.catalog, layout));
    }
    // The user's word that a table is whole was not given for this file.
    if (name !== readAs) session.change({ whole: undefined });
    session.changeOptions((latest) => ({ table: tableAfter(latest) }));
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
                  value={headingOf(field.name)}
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
      {problem && <Problem message={problem} />}
      <p class="muted">Your choice is kept in the config, for each file with these headings.</p>
      <p class="buttons">
        <button
          type="button"
          class="button primary"
          onClick={() => void apply().catch((error: unknown) => setProblem((error as Error).message))}
        >
          Use these columns
        </button>
        <button type="button" class="button" onClick={close}>
          Close
        </button>
      </p>
    </div>
  );
}
