import type { JSX } from "preact";
import { Part } from "../../views/Area";
import { Results } from "../parts/Results";
import { Await, NeedsFiles } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import { href, type Route } from "../route";
import { useSession } from "../session";
import { BufferingHead } from "./Bench";
import { DesignTab } from "./DesignTab";
import { fittedScenario, SimulatorTab } from "./SimulatorTab";
import { StatementTab } from "./StatementTab";

function AdviceTab({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const { name = "" } = route.params;
  const call = session.hasFiles ? session.call("buffer/advise", { name }) : null;
  const answer = useReport(call);
  return (
    <>
      <BufferingHead route={route} call={call} title={name ? `Buffering of ${name}` : undefined} />
      <NeedsFiles what="ST10, and for a firm verdict DD09L and the table sizes">
        <Await answer={answer}>
          {({ report, call: answered }) => (
            <LiveReport key={JSON.stringify(answered)} call={answered}>
              <Results
                report={{
                  ...report,
                  tables: Object.fromEntries(
                    Object.entries(report.tables).filter(([id]) => id !== "buffer_advice"),
                  ),
                }}
              >
                <Part id="buffer_advice" report={report} />
                {name && (
                  <p class="buttons">
                    {report.tables.buffer_advice?.rows.length === 1 && (
                      <a class="button" href={href("buffering/simulator", { file: fittedScenario(name) })}>
                        Simulate this table
                      </a>
                    )}
                    <a class="button" href={href("buffering/advice")}>
                      All tables
                    </a>
                  </p>
                )}
              </Results>
            </LiveReport>
          )}
        </Await>
      </NeedsFiles>
    </>
  );
}

export function BufferingPage({ route }: { route: Route }): JSX.Element {
  const tabs: Partial<Record<string, typeof AdviceTab>> = {
    design: DesignTab,
    statement: StatementTab,
    simulator: SimulatorTab,
  };
  const Tab = tabs[route.path[1] ?? ""] ?? AdviceTab;
  return <Tab route={route} />;
}
