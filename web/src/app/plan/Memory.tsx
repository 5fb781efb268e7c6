import type { JSX } from "preact";
import type { Report } from "../../report";
import { Area, areasOf } from "../../views/Area";

/** How full HANA's memory is, and the levers. Nothing for another database. */
export function Memory({ report }: { report: Report }): JSX.Element | null {
  if (!areasOf(report).includes("Memory")) return null;
  const figures = report.figures.filter(({ headline }) => !headline);
  return (
    <section>
      <h2>Memory</h2>
      <Area report={{ ...report, figures }} name="Memory" />
    </section>
  );
}
