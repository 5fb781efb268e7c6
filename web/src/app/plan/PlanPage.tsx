import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatCell } from "../../format";
import { Area } from "../../views/Area";
import { Findings } from "../../views/Findings";
import { TextField } from "../parts/fields";
import { PageHead } from "../parts/PageHead";
import { BasisDetails, Verdict } from "../parts/Results";
import { Await, NeedsFiles } from "../parts/states";
import { useReport, type Answered } from "../parts/useReport";
import { href, type Route } from "../route";
import { useSession } from "../session";
import { useChoices, type Choices } from "./choices";
import { Classes } from "./Classes";
import { IdleChoices } from "./IdleChoices";
import { Memory } from "./Memory";
import { RequestPage } from "./RequestPage";
import { HoldsItsPlace, NeverShorter } from "./Steady";

export function PlanPage({ route }: { route: Route }): JSX.Element {
  const Page = route.path[1] === "request" ? RequestPage : Retentions;
  return <Page route={route} choices={useChoices(route.params)} />;
}

function Retentions({ route, choices }: { route: Route; choices: Choices }): JSX.Element {
  const session = useSession();
  const { plain, options, isAnyMade } = choices;
  const call = session.hasFiles && options ? session.call("plan", options) : null;
  const chosen = useReport(isAnyMade ? call : null);
  // Neither the first drag nor a mistyped retention must take its own box away.
  const last = useRef<Answered>();
  const value = chosen.value ?? (chosen.error === undefined ? last.current : undefined);
  const answer = isAnyMade ? { ...chosen, value, busy: chosen.busy || plain.busy } : plain;
  last.current = answer.value ?? last.current ?? (answer.error ? plain.value : undefined);
  const shown = last.current?.report;
  return (
    <>
      <PageHead title="Retention plan" call={call}>
        What a retention would remove, what is blocked, and where that leads.
        {shown?.as_of && ` As of ${formatCell(shown.as_of, "time")} ${shown.zone ?? ""}`}
      </PageHead>
      <NeedsFiles what="the rows or counts of a table such as TBTCO, EDIDC or BALHDR, with their dates">
        <div class="card plan-tools">
          <TextField
            label="Fit a budget"
            placeholder="500GB, or 80% until 2028"
            patient
            help="Finds the retentions that fit a size, or a share of HANA's memory. Those that you have set stay"
            value={route.params.budget ?? ""}
            onChange={(budget) => route.set({ budget: budget || undefined })}
          />
          <p class="muted">
            The retentions marked as examples are not a recommendation: once you choose one, the others are
            left as they are. Set legal minimums and holds in the <a href={href("settings")}>config</a>.
          </p>
          <span class="buttons">
            <a class="button primary" href={href("plan/request", route.params)}>
              Make a change request
            </a>
            <a class="button" href={href("plan")}>
              Reset
            </a>
          </span>
        </div>
        <IdleChoices choices={choices} />
        <NeverShorter>
          <Await answer={answer}>{({ report }) => <Verdict report={report} />}</Await>
        </NeverShorter>
        <h2 class="unseen">Retentions</h2>
        <div class={answer.error ? "outdated" : ""}>
          <HoldsItsPlace>{last.current && <Classes answered={last.current} route={route} />}</HoldsItsPlace>
        </div>
        {answer.value && (
          <>
            <Memory report={answer.value.report} />
            <section>
              <h2>Actions</h2>
              <Findings report={answer.value.report} />
            </section>
            <section>
              <h2>Forecast</h2>
              <Area report={answer.value.report} name="Forecast" figuresLast />
            </section>
            <BasisDetails report={answer.value.report} />
          </>
        )}
      </NeedsFiles>
    </>
  );
}
