import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Section } from "../api";
import { Choice, TextField } from "../parts/fields";
import { Problem } from "../parts/states";
import { useKept } from "../parts/useKept";
import { useSession } from "../session";
import { applyForm, removeEntry, type Form } from "./edits";
import { choicesOf, draftOf, helpOf, type Draft, type Entry } from "./sections";

interface Props {
  section: Section;
  entries: Entry[];
  /** Changes the latest entries. It fails if the config would be wrong, and then changes nothing. */
  store: (change: (latest: Entry[]) => Entry[]) => Promise<void>;
  /** Which entries have no effect, and why. */
  notes: string[];
  /** Opens the form for a new entry with these values. */
  suggested?: Draft;
}

export function SectionCard({ section, entries, store, notes, suggested }: Props): JSX.Element {
  const { title, noun, about, shape, fields } = section;
  const owner = useSession().isSample ? "sample" : "user";
  const [edit, setEdit] = useKept<Form | null>(`${title} of the ${owner}`, null);
  const isStoring = useRef(false);
  const [problem, setProblem] = useState("");
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!suggested) return;
    setEdit({ draft: suggested });
    requestAnimationFrame(() => card.current?.scrollIntoView({ block: "center" }));
  }, [JSON.stringify(suggested)]);
  const close = (): void => {
    setEdit(null);
    setProblem("");
  };
  const change = (how: (latest: Entry[]) => Entry[], then: () => void): void => {
    // A double click must not add an entry twice.
    if (isStoring.current) return;
    isStoring.current = true;
    store(how)
      .then(then, (error: unknown) => setProblem((error as Error).message))
      .finally(() => (isStoring.current = false));
  };
  const remove = (entry: Entry): void => {
    if (confirm(`Remove this ${noun}? ${describe(entry)}`))
      change(
        (latest) => removeEntry(latest, entry, section),
        () => setProblem(""),
      );
  };
  const describe = (entry: Entry): string => {
    const draft = draftOf(entry, section);
    return fields
      .filter(({ key }) => draft[key])
      .map((field) => {
        const text = draft[field.key] ?? "";
        return `${field.label}: ${choicesOf(field)?.find(([value]) => value === text)?.[1] ?? text}`;
      })
      .join(" · ");
  };
  const button = (label: string, onClick: () => void, look = ""): JSX.Element => (
    <button type="button" class={`button ${look}`} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <section class="card wide" ref={card} aria-label={title}>
      <h2>{title}</h2>
      <p class="muted">{about}</p>
      {entries.map((entry, index) => (
        <p key={index} class="entry">
          <span>{describe(entry)}</span>
          {button("Change", () => setEdit({ entry, draft: draftOf(entry, section) }), "quiet")}
          {shape !== "one" && button("Remove", () => remove(entry), "quiet")}
        </p>
      ))}
      {notes.map((note) => (
        <p key={note} class="caution" role="status">
          {note}
        </p>
      ))}
      {edit && (
        <div class="field-grid">
          {fields.map((field) => {
            const { key, label } = field;
            const choices = choicesOf(field);
            const value = edit.draft[key] ?? "";
            const shared = {
              label,
              help: helpOf(field),
              value,
              onChange: (text: string) => setEdit({ ...edit, draft: { ...edit.draft, [key]: text } }),
            };
            const own = choices?.some(([each]) => each === value) || !value ? [] : [[value, value] as const];
            return choices ? (
              <Choice key={key} {...shared} choices={[["", "Not set"], ...choices, ...own]} />
            ) : (
              <TextField key={key} {...shared} />
            );
          })}
        </div>
      )}
      {problem && <Problem message={problem} />}
      <p class="buttons">
        {edit &&
          button("Apply", () => change((latest) => applyForm(latest, edit, section), close), "primary")}
        {edit && button("Cancel", close)}
        {!edit &&
          (shape !== "one" || entries.length === 0) &&
          button(`Add ${noun}`, () => setEdit({ draft: {} }))}
      </p>
    </section>
  );
}
