import { render, type JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useAnswer } from "../views/useAnswer";
import { backend, chooseBackend, type Backend, type Opened } from "./api";
import { BufferingPage } from "./buffering/BufferingPage";
import { CalculatorPage } from "./calculators/CalculatorPage";
import { ConfigNotices } from "./config/ConfigNotices";
import { ConfigPage } from "./config/ConfigPage";
import { DatabasePage } from "./database/DatabasePage";
import { useHistoryWatch, useSystemCheck } from "./files";
import { HistoryPage } from "./history/HistoryPage";
import { LandscapePage } from "./history/LandscapePage";
import { UnsavedHistory } from "./history/UnsavedHistory";
import { labelOf, Menu } from "./Menu";
import { Empty } from "./parts/states";
import { WorkNotices } from "./parts/work";
import { PlanPage } from "./plan/PlanPage";
import { ReportPage } from "./report/ReportPage";
import { RunsPage, TimelinePage } from "./report/RunsPage";
import { href, useRoute, type Route } from "./route";
import { SchedulePage } from "./schedule/SchedulePage";
import { SessionContext, useNewSession } from "./session";
import { StartPage } from "./start/StartPage";
import { ZoneKeeper } from "./start/zones";

const pages = new Map<string, (props: { route: Route }) => JSX.Element>(
  Object.entries({
    "": StartPage,
    report: ReportPage,
    morning: ReportPage,
    runs: RunsPage,
    timeline: TimelinePage,
    schedule: SchedulePage,
    database: DatabasePage,
    plan: PlanPage,
    calc: CalculatorPage,
    buffering: BufferingPage,
    history: HistoryPage,
    landscape: LandscapePage,
    settings: ConfigPage,
  }),
);

function Shell(opened: Opened): JSX.Element {
  const session = useNewSession(opened);
  useSystemCheck(session);
  useHistoryWatch(session);
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const place = route.path.join("/");
  const [name = ""] = route.path;
  const Page = pages.get(name);
  const visits = useRef(0);
  useEffect(() => {
    document.title = `${labelOf(name) ?? "Timeline"} · basiscope`;
    if (visits.current++ > 0) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place, route.params.job, route.params.name, route.params.family]);
  // A link may choose a system of the history.
  const { system } = route.params;
  useLayoutEffect(() => {
    if (!system) return;
    session.changeOptions({ system });
    route.set({ system: undefined });
  }, [system]);
  // A file that misses the drop zone must not replace the page.
  const keepPage = (event: DragEvent): void => event.preventDefault();
  return (
    <SessionContext.Provider value={session}>
      <div class="shell" onDragOver={keepPage} onDrop={keepPage}>
        <header class="bar">
          <div class="page">
            <a class="brand" href={href("")}>
              basiscope
            </a>
            <Menu page={name === "timeline" ? "runs" : name} />
            {session.isSample && <span class="sample-mark">Synthetic sample</span>}
          </div>
        </header>
        <main class="page" ref={main} tabIndex={-1}>
          <ConfigNotices />
          <UnsavedHistory />
          <ZoneKeeper />
          {Page ? (
            <Page key={place} route={route} />
          ) : (
            <Empty title="There is no such page">
              <a href={href("")}>Go to the start</a>
            </Empty>
          )}
        </main>
        <WorkNotices />
        <footer class="page muted">
          basiscope {session.catalog.version} runs on this computer and sends nothing anywhere. Check a
          finding in the system before you delete anything.
        </footer>
      </div>
    </SessionContext.Provider>
  );
}

function App(): JSX.Element {
  const opened = useAnswer("session", backend.open);
  if (opened.value) return <Shell {...opened.value} />;
  return (
    <main class="page">
      {opened.error && (
        <p role="alert" class="problem">
          {opened.error}
        </p>
      )}
    </main>
  );
}

export function showApp(chosen: Backend): void {
  chooseBackend(chosen);
  const root = document.getElementById("app");
  if (root) render(<App />, root);
}
