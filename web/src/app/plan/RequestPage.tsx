import type { JSX } from "preact";
import { Paper } from "../../views/Area";
import { PageHead } from "../parts/PageHead";
import { Verdict } from "../parts/Results";
import { Await, NeedsFiles } from "../parts/states";
import { useReport } from "../parts/useReport";
import { href, type Route } from "../route";
import { useSession } from "../session";
import type { Choices } from "./choices";
import { IdleChoices } from "./IdleChoices";

export function RequestPage({ route, choices }: { route: Route; choices: Choices }): JSX.Element {
  const session = useSession();
  const call =
    session.hasFiles && choices.options
      ? session.call("plan", { ...choices.options, "change-request": true })
      : null;
  const answer = useReport(call);
  return (
    <>
      <PageHead title="Change request" call={call}>
        <a href={href("plan", route.params)}>Back to the retentions</a>. Fill in the blank fields in the{" "}
        <a href={href("settings")}>config</a>, or in the Word file.
      </PageHead>
      <NeedsFiles what="the exports of a retention plan">
        <h2 class="unseen">The request</h2>
        <IdleChoices choices={choices} />
        <Await answer={{ ...answer, busy: answer.busy || choices.plain.busy }}>
          {({ report }) => (
            <>
              <Verdict report={report} />
              <Paper report={report} />
            </>
          )}
        </Await>
      </NeedsFiles>
    </>
  );
}
