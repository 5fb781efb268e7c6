import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../../report";
import { useAnswer } from "../../views/useAnswer";
import { backend, lastingOptions, reportOf, save, type TableSpec } from "../api";
import { mostFiles, showFiles } from "../files";
import { WhileAdding } from "../history/AddToHistory";
import { PageHead } from "../parts/PageHead";
import { Await, Problem } from "../parts/states";
import { useReport } from "../parts/useReport";
import { useWork } from "../parts/work";
import { href } from "../route";
import { useSession } from "../session";
import { DropZone } from "./DropZone";
import { FileList } from "./FileList";
import { OtherConfig } from "./OtherConfig";
import { ReadingSettings } from "./ReadingSettings";

/** The export with which each area starts. */
const firstExports = [
  { tables: ["TBTCO", "SM37"], question: "Which jobs fail, slow down or start late?" },
  { tables: ["TSP01", "SP01"], question: "What fills the spool?" },
  { tables: ["EDIDC"], question: "Which IDocs pile up?" },
  { tables: ["BC_MSG", "SXMSPMAST"], question: "Which PI/PO messages are stuck?" },
  { tables: ["ST10"], question: "Which tables should be buffered?" },
];

function NextExports({ report, specs }: { report?: Report; specs: TableSpec[] }): JSX.Element {
  const call = useSession().call("extractor", {}, { workspace: undefined });
  const [problem, setProblem] = useState("");
  const saveExtractor = (): Promise<void> =>
    backend.run(call).then(
      (answer) => save(answer, "zbasiscope_extract.abap"),
      (error: unknown) => setProblem((error as Error).message),
    );
  const known = [...(report?.inputs ?? []), ...(report?.gaps ?? [])].map(({ table }) => table);
  const gaps = [
    ...(report?.gaps ?? []),
    ...firstExports
      .filter(({ tables }) => !tables.some((table) => known.includes(table)))
      .map(({ tables: [table = ""], question }) => ({
        question,
        table,
        how: specs.find(({ name }) => name === table)?.how ?? "",
      })),
  ];
  return (
    <div class="card half">
      <h2>{report ? "What to add next" : "What to export"}</h2>
      {gaps.length === 0 && (
        <p class="muted">Nothing: these exports answer every question that basiscope asks.</p>
      )}
      {gaps.length > 0 && (
        <>
          <p>
            <strong>In one step:</strong> run our ABAP report in SE38. It writes one file with the jobs and
            the counts of all technical tables. It has run under a transpiler and never in an SAP system, so
            try it in a sandbox first.
          </p>
          <p class="buttons">
            <button type="button" class="button" onClick={() => void saveExtractor()}>
              Download the ABAP report
            </button>
          </p>
          {problem && <Problem message={problem} />}
          <p class="muted">Or export the tables one by one:</p>
        </>
      )}
      <ul class="gaps">
        {gaps.map(({ question, table, how }) => (
          <li key={question}>
            <span class="state">{table}</span> <strong>{question}</strong>
            <p class="muted">{how}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function StartPage(): JSX.Element {
  if (!useWork("addition").running) return <Exports />;
  return (
    <>
      <PageHead title="Your exports" call={null} />
      <WhileAdding />
    </>
  );
}

function Exports(): JSX.Element {
  const session = useSession();
  const inspect = session.hasFiles ? session.call("inspect") : null;
  const files = useAnswer(inspect && JSON.stringify([inspect, session.workspace?.version]), (signal) =>
    reportOf(inspect ?? { command: "inspect" }, signal, { rows: mostFiles }),
  );
  const id = session.workspace?.id ?? "";
  const configs =
    useAnswer(session.workspace?.version ?? null, () => backend.configsIn(id)).value?.configs ?? [];
  const answer = useReport(session.hasFiles ? session.call("report") : null);
  const report = answer.busy ? undefined : answer.value?.report;
  const clear = (): void => {
    const names = session.workspace?.files.map(({ name }) => name) ?? [];
    const others = names.filter((name) => name !== session.catalog.history);
    // The server's history could not be added again.
    if (others.length < names.length) {
      void Promise.allSettled(others.map((name) => backend.removeFile(id, name))).then(() =>
        showFiles(session, id, () => ({})),
      );
      return;
    }
    backend.removeWorkspace(id).catch(() => undefined);
    session.change(({ ownOptions }) => ({
      workspace: undefined,
      isSample: false,
      isZoneTyped: undefined,
      ownOptions: lastingOptions(ownOptions),
    }));
  };
  return (
    <>
      <PageHead
        title={session.hasFiles ? "Your exports" : "What is wrong, and what to do about it"}
        call={inspect}
      >
        {report?.system && report.zone && `The system is ${report.system}, in the time zone ${report.zone}. `}
        {session.hasFiles
          ? "What each file was read as, and what is still missing."
          : "Batch jobs, spool, IDocs, PI/PO messages and table buffering, from what you export from SAP."}
      </PageHead>
      <DropZone />
      {configs.map((found) => (
        <OtherConfig key={found.name} found={found} />
      ))}
      {session.hasFiles && (
        <Await answer={{ ...answer, retry: () => [files, answer].forEach(({ retry }) => retry()) }}>
          {({ report: { rating, verdict, warnings, inputs, system, zone } }) => (
            <>
              <div class={`verdict ${rating}`}>
                <strong>{verdict}</strong>
                <a class="button primary" href={href("report")}>
                  Open the report
                </a>
              </div>
              {system && !zone && (
                <p class="caution">
                  The system is {system}, and has no time zone yet, so times are used as exported.
                </p>
              )}
              {warnings
                .filter(
                  ({ file }) =>
                    !inputs.some((input) => input.file === file) &&
                    !configs.some(({ name }) => name === file),
                )
                .map(({ message }) => (
                  <p key={message} class="caution">
                    {message}
                  </p>
                ))}
            </>
          )}
        </Await>
      )}
      <div class="cards">
        {(files.value ?? files.error) && (
          <FileList
            files={files.value?.tables.files}
            isCurrent={!files.busy}
            report={report}
            configs={configs}
          />
        )}
        <NextExports report={report} specs={session.catalog.tables} />
        <ReadingSettings />
      </div>
      <p class="more">
        {session.hasFiles ? (
          <button type="button" class="button" onClick={clear}>
            {session.workspace?.files.some(({ name }) => name === session.catalog.history)
              ? "Remove all files but the history"
              : "Remove all files, and start again"}
          </button>
        ) : (
          <span>
            No data yet? The <a href={href("calc")}>calculators</a> and the{" "}
            <a href={href("buffering/simulator")}>buffer simulator</a> need none.
          </span>
        )}
      </p>
    </>
  );
}
