import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { counted } from "../../format";
import { cellOf, type Report, type Table } from "../../report";
import type { Options } from "../api";
import { groupsIn } from "../config/change";
import { Choice, Slider, TextField } from "../parts/fields";
import { PageHead, Tabs } from "../parts/PageHead";
import { Results } from "../parts/Results";
import { Await, Empty, NeedsFiles } from "../parts/states";
import { useKept } from "../parts/useKept";
import { LiveReport, useReport, type Answered } from "../parts/useReport";
import { href, type Params, type Route } from "../route";
import { useSession } from "../session";
import { movePrefix, Moves } from "./Moves";

const tabs = [
  { path: "replay", label: "What if", about: "Drag a job to another time, or change the processes." },
  {
    path: "optimize",
    label: "Best moves",
    about: "The fewest moves that meet the deadlines and cut the waiting.",
  },
  { path: "calendar", label: "Calendar", about: "The runs to expect in the coming days, and their load." },
  { path: "window", label: "Maintenance window", about: "When a downtime does the least harm to the batch." },
] as const;

const periods: [string, string][] = [
  ["", "All complete days"],
  ["1d", "The last 24 hours"],
  ["3d", "The last 3 days"],
  ["7d", "The last 7 days"],
];

const upTo = (most: number, step = 1): number[] =>
  Array.from({ length: most / step + 1 }, (_, i) => i * step);

const linesOf = (text = ""): string[] => text.split("\n").filter((line) => line.trim() !== "");

function nightsIn(nights?: Table): [string, string][] {
  const listed = nights?.rows.map((row): [string, string] => {
    const cell = (key: string): string => String(cellOf(nights, row, key));
    return [
      cell("night"),
      `From ${cell("weekday")} ${cell("night")}: ${counted(Number(cell("late_starts")), "late start")}`,
    ];
  });
  return [["", "The time in which most waited"], ...(listed ?? [])];
}

/** Leads to the replay, with the moves that have been found. */
function TryMoves({ report, since }: { report: Report; since?: string }): JSX.Element | null {
  const { moves } = report.tables;
  if (!moves) return null;
  const times = moves.rows.map(
    (row) => [movePrefix + String(cellOf(moves, row, "job")), String(cellOf(moves, row, "to"))] as const,
  );
  return (
    <p>
      <a class="button" href={href("schedule/replay", { since, ...Object.fromEntries(times) })}>
        Try these moves in “What if”
      </a>
    </p>
  );
}

/** Each command takes those that it knows. */
function optionsOf(params: Partial<Params>): Options {
  const change = (value = ""): string => (Number(value) === 0 ? "" : value);
  return {
    since: params.since ?? "",
    "add-processes": change(params.processes),
    grow: change(params.grow),
    move: Object.entries(params).flatMap(([name, time]) =>
      name.startsWith(movePrefix) ? [`${name.slice(movePrefix.length)}=${String(time)}`] : [],
    ),
    "may-start": linesOf(params.movable),
    night: params.night ?? "",
    days: params.days ?? "",
    name: params.name ?? "",
    length: params.length ?? "4h",
    allow: linesOf(params.allow),
    freeze: linesOf(params.freeze),
    notice: params.notice ?? "",
    start: params.start ?? "",
    group: params.group ?? "",
  };
}

export function SchedulePage({ route }: { route: Route }): JSX.Element {
  const session = useSession();
  const tab = tabs.find(({ path }) => path === route.path[1]) ?? tabs[0];
  // The search for moves can take long, so it is for the inputs at the time of its button.
  const wanted = { since: route.params.since, movable: route.params.movable };
  const [searched, search] = useKept<Partial<Params> | null>(`moves:${String(session.workspace?.id)}`, null);
  const isSearched = JSON.stringify(searched) === JSON.stringify(wanted);
  const params = tab.path === "optimize" ? searched : route.params;
  // A group takes the place of the system that is chosen.
  const options = params && {
    ...optionsOf(params),
    ...(tab.path === "window" && params.group && { system: "" }),
  };
  const call = session.hasFiles && options ? session.call(`schedule/${tab.path}`, options) : null;
  const groups = groupsIn(session.config.text);
  const answer = useReport(call);
  // A move that is refused must not take the form's jobs and nights away.
  const replayed = useRef<Answered>();
  if (answer.value?.call.command === "schedule/replay") replayed.current = answer.value;
  const bound = (name: string, usual = ""): { value: string; onChange: (value: string) => void } => ({
    value: route.params[name] ?? usual,
    onChange: (value) => route.set({ [name]: value }),
  });
  const period = (
    <Choice
      label="Period"
      choices={periods}
      value={route.params.since ?? ""}
      onChange={(since) => route.set({ since, night: undefined })}
    />
  );
  const days = <Slider label="Look ahead" unit="days" stops={upTo(31).slice(1)} {...bound("days", "7")} />;
  const forms = {
    replay: (
      <>
        {period}
        <Choice
          label="Night to draw"
          choices={nightsIn(replayed.current?.report.tables.replay_nights)}
          {...bound("night")}
        />
        <Slider label="More processes on each instance" stops={upTo(12)} {...bound("processes", "0")} />
        <Slider label="Runtimes grow by" unit="%" stops={upTo(100, 5)} {...bound("grow", "0")} />
        <Moves route={route} replayed={replayed.current} />
      </>
    ),
    optimize: (
      <>
        {period}
        <TextField
          label="Jobs that may move"
          placeholder="Z_BW_LOAD*=22:00-05:00"
          help="One to a line, with the times at which it may start. Those of the config count too"
          lines={5}
          {...bound("movable")}
        />
        <button
          type="button"
          class="button primary"
          onClick={() => (isSearched ? answer.retry() : search(wanted))}
        >
          Find the best moves
        </button>{" "}
      </>
    ),
    calendar: (
      <>
        {days}
        <TextField label="Job name" placeholder="Z_FI_*" patient {...bound("name")} />
      </>
    ),
    window: (
      <>
        {groups.length > 0 && (
          <Choice
            label="Group"
            help="One downtime for all its systems"
            choices={[["", "None chosen"], ...groups.map((group) => [group, group] as const)]}
            {...bound("group")}
          />
        )}
        <TextField label="Length" help="Such as 90min or 4h" patient {...bound("length", "4h")} />
        <TextField
          label="Proposed start"
          placeholder="2027-01-09 22:00"
          help="Checks that window, and compares it with the best"
          patient
          {...bound("start")}
        />
        <TextField
          label="Allowed times"
          placeholder={"Sat 18:00-Sun 12:00\nMon-Thu 20:00-05:00"}
          help="One to a line. They replace those of the config"
          lines={2}
          patient
          {...bound("allow")}
        />
        <TextField
          label="Freezes"
          placeholder={"2026-12-20..2027-01-06\n28..3"}
          help="Dates, or days of each month, one to a line. Those of the config count too"
          lines={2}
          patient
          {...bound("freeze")}
        />
        <TextField
          label="Notice"
          placeholder="3d"
          help="The days to look ahead begin after it"
          patient
          {...bound("notice")}
        />
        {days}
      </>
    ),
  };
  const { marked } = route.params;
  const moveJob = (job: string, time: string): void => route.set({ marked: job, [movePrefix + job]: time });
  return (
    <>
      <PageHead title="Schedule" call={call} hasCalendar={tab.path === "calendar" || tab.path === "window"}>
        {tab.about}
      </PageHead>
      <Tabs
        label="Schedule"
        tabs={tabs.map((each) => ({
          label: each.label,
          href: href(`schedule/${each.path}`, route.params),
          current: each === tab,
        }))}
      />
      <NeedsFiles what="TBTCO with the planned starts and servers of all jobs">
        <div class="workbench">
          <div class="form">
            <div class="card">
              {forms[tab.path]}
              <a class="button" href={href(`schedule/${tab.path}`)}>
                Reset
              </a>
            </div>
          </div>
          {call ? (
            <Await answer={answer}>
              {({ report, call: answered }) => (
                <LiveReport
                  call={answered}
                  moveJob={tab.path === "replay" ? moveJob : undefined}
                  marked={marked ? { job: marked } : undefined}
                >
                  {tab.path === "optimize" && !isSearched && (
                    <p class="caution">
                      This is the result for the earlier inputs. Press “Find the best moves” again.
                    </p>
                  )}
                  <Results report={report} first={["Moves"]}>
                    <TryMoves report={report} since={params?.since} />
                  </Results>
                </LiveReport>
              )}
            </Await>
          ) : (
            <Empty title="No search yet">
              <p class="muted">
                Say which jobs may move, here or in the config. Then press “Find the best moves”.
              </p>
            </Empty>
          )}
        </div>
      </NeedsFiles>
    </>
  );
}
