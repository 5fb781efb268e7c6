import type { JSX } from "preact";
import type { Choices } from "./choices";

export function IdleChoices({ choices: { idle } }: { choices: Choices }): JSX.Element | null {
  if (idle.length === 0) return null;
  return (
    <p class="caution">
      These retentions are left out, since their class or its export is no longer there:{" "}
      {idle.map(([key, days]) => `${key} (${days})`).join(", ")}.
    </p>
  );
}
