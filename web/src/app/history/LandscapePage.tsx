import type { JSX } from "preact";
import { Paper } from "../../views/Area";
import { TextField } from "../parts/fields";
import { PageHead } from "../parts/PageHead";
import { Verdict } from "../parts/Results";
import { Await } from "../parts/states";
import { LiveReport, useReport } from "../parts/useReport";
import type { Route } from "../route";
import { useSession } from "../session";
import { DropZone } from "../start/DropZone";
import { Addition, AddToHistory } from "./AddToHistory";
import { NoHistory } from "./NoHistory";
import { useHistoryFile } from "./systems";

export function LandscapePage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const file = useHistoryFile();
  const systems = file?.systems;
  const { group = "", month = "", since = "", until = "" } = route.params;
  const call = systems?.length ? session.call("landscape", { system: "", group, month, since, until }) : null;
  const answer = useReport(call);
  return (
    <>
      <PageHead title={answer.value?.report.title ?? "System landscape"} call={call}>
        All systems of the history, with their failures, deadlines and clean-up. Choose a group or a period to
        get a service report.
      </PageHead>
      {systems?.length === 0 && <NoHistory />}
      {file?.name && file.name === session.catalog.history && (
        <>
          <DropZone />
          <AddToHistory {...file} />
          <Addition />
        </>
      )}
      {call && (
        <>
          <div class="card field-grid">
            <TextField
              label="Group"
              placeholder="All systems"
              patient
              value={group}
              onChange={(value) => route.set({ group: value })}
            />
            <TextField
              label="Month"
              help="Such as 2026-11, or last"
              patient
              value={month}
              onChange={(value) => route.set({ month: value })}
            />
            <TextField
              label="Period from"
              placeholder="30d"
              help="A date, or a length such as 90d"
              patient
              value={since}
              onChange={(value) => route.set({ since: value })}
            />
            <TextField
              label="To"
              placeholder="The latest state"
              patient
              value={until}
              onChange={(value) => route.set({ until: value })}
            />
          </div>
          <h2 class="unseen">Systems</h2>
          <Await answer={answer}>
            {({ report, call: answered }) => (
              <LiveReport call={answered}>
                <Verdict report={report} />
                <Paper report={report} />
              </LiveReport>
            )}
          </Await>
        </>
      )}
    </>
  );
}
