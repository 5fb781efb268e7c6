import type { JSX } from "preact";
import type { CommandOption, Options } from "../api";
import { TextField } from "../parts/fields";
import type { Params, Route } from "../route";
import { useSession, type Session } from "../session";

function filtersOf(session: Session, command: string): CommandOption[] {
  return (
    session.catalog.commands
      .find(({ name }) => name === command)
      ?.options.filter(({ group, name }) => group === "Filters" || name === "group") ?? []
  );
}

/** Those of the address that are filters of the command. */
export function filtersIn(session: Session, command: string, params: Params): Options {
  return Object.fromEntries(filtersOf(session, command).map(({ name }) => [name, params[name] ?? ""]));
}

const examples: Partial<Params> = { since: "12h, or 2026-03-11", until: "2026-03-12T06:00", name: "Z*" };

export function Filters({ command, route }: { command: string; route: Route }): JSX.Element {
  const filters = filtersOf(useSession(), command);
  const active = filters.filter(({ name }) => route.params[name]);
  return (
    <details class="card filters">
      <summary>
        Filters
        {active.map(({ name }) => (
          <span key={name} class="state">{`${name}: ${route.params[name] ?? ""}`}</span>
        ))}
      </summary>
      <div class="field-grid">
        {filters.map(({ name, label, help }) => (
          <TextField
            key={name}
            label={label}
            help={help}
            placeholder={examples[name]}
            patient
            value={route.params[name] ?? ""}
            onChange={(value) => route.set({ [name]: value || undefined })}
          />
        ))}
      </div>
      {active.length > 0 && (
        <button
          type="button"
          class="button"
          onClick={() => route.set(Object.fromEntries(active.map(({ name }) => [name, undefined])))}
        >
          Clear the filters
        </button>
      )}
    </details>
  );
}
