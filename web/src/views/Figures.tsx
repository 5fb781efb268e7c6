import type { JSX } from "preact";
import type { Figure } from "../report";
import { say } from "../translation";

export function Figures({
  figures,
  large = false,
}: {
  figures: Figure[];
  large?: boolean;
}): JSX.Element | null {
  const known = figures.filter((figure) => figure.display !== "");
  if (known.length === 0) return null;
  return (
    <dl class={large ? "tiles" : "card wide facts"}>
      {known.map((figure) => (
        <div key={figure.key}>
          <dt>{figure.label}</dt>
          <dd>
            {figure.display}
            {figure.basis === "assumed" && <small> {say("assumed")}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
