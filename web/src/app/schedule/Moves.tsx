import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber, formatTimeOfDay } from "../../format";
import { cellOf, type Table } from "../../report";
import { localPage } from "../../views/localPage";
import { useAnswer } from "../../views/useAnswer";
import { reportOf } from "../api";
import { TextField } from "../parts/fields";
import type { Answered } from "../parts/useReport";
import type { Route } from "../route";

export const movePrefix = "move.";

const minute = 60_000;
const mostSuggested = 5;
const mostFound = 6;

/** "02:30" of "2:30", "02.30", "0230" or "2". Nothing if it is no time of day. */
function timeOfDay(text: string): string | undefined {
  const [, hours, minutes = "00"] = /^([01]?\d|2[0-3])(?:[:.]?([0-5]\d))?$/.exec(text.trim()) ?? [];
  return hours && `${hours.padStart(2, "0")}:${minutes}`;
}

const plannedTimes = (table?: Table): [string, string][] =>
  table?.rows.map((row) => [String(cellOf(table, row, "job")), String(cellOf(table, row, "planned"))]) ?? [];

interface JobProps {
  job: string;
  usual?: string;
  route: Route;
  /** The user has just chosen it, and will want to type its time. */
  takesFocus: boolean;
}

function MovedJob({ job, usual, route, takesFocus }: JobProps): JSX.Element {
  const moved = route.params[movePrefix + job];
  const time = moved ?? usual ?? "";
  const [hours = 0, minutes = 0] = time.split(":").map(Number);
  const [draft, setDraft] = useState<string>();
  const [isRefused, refuse] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!takesFocus) return;
    field.current?.focus();
    field.current?.select();
  }, [takesFocus]);
  const move = (to?: string): void => {
    setDraft(undefined);
    refuse(false);
    route.set({ [movePrefix + job]: to === usual ? undefined : to });
  };
  return (
    <div class="field slider moved-job">
      <span>{job}</span>
      <span class="amount">
        {moved && (
          <button type="button" class="button" aria-label={`Put ${job} back`} onClick={() => move()}>
            Put back
          </button>
        )}
        <input
          ref={field}
          type="text"
          autocomplete="off"
          value={draft ?? time}
          aria-label={`Time of ${job}`}
          aria-invalid={isRefused}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={({ currentTarget: { value } }) =>
            timeOfDay(value) ? move(timeOfDay(value)) : refuse(true)
          }
        />
      </span>
      <input
        type="range"
        min={0}
        max={24 * 60 - 5}
        step={5}
        value={hours * 60 + minutes}
        aria-label={`Start of ${job}`}
        aria-valuetext={time}
        onInput={(event) => move(formatTimeOfDay(Number(event.currentTarget.value) * minute))}
      />
      {isRefused && <small role="alert">This is no time of day. Write it as 22:30.</small>}
    </div>
  );
}

/** Finds jobs that start by time. The engine searches those that the report has left out. */
function JobSearch({
  replayed,
  choose,
}: {
  replayed?: Answered;
  choose: (job: string, usual: string) => void;
}): JSX.Element {
  const [text, setText] = useState("");
  const search = text.trim();
  const jobs = replayed?.report.tables.replay_jobs;
  const found = useAnswer(
    search && replayed ? JSON.stringify([search, replayed.call]) : null,
    async (signal) => {
      const query = { search, sort: "", descending: false, offset: 0, limit: mostFound };
      if (!replayed || !jobs) return { table: undefined, matches: 0 };
      if (jobs.left_out === 0) return localPage(jobs, query);
      const { tables, metrics } = await reportOf(replayed.call, signal, {
        page: { table: "replay_jobs", ...query },
      });
      return { table: tables.replay_jobs, matches: Number(metrics["page.matches"]) };
    },
  );
  const matches = plannedTimes(found.value?.table);
  const others = (found.value?.matches ?? 0) - matches.length;
  const take = ([job, usual]: [string, string]): void => {
    setText("");
    choose(job, usual);
  };
  return (
    <form
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        if (matches[0] && !found.busy) take(matches[0]);
      }}
    >
      <TextField label="Find a job to move" placeholder="Part of its name" value={text} onChange={setText} />
      <ul class="matches" aria-label="Jobs that match" aria-busy={found.busy}>
        {matches.map(([job, usual]) => (
          <li key={job}>
            <button type="button" class="button" onClick={() => take([job, usual])}>
              <span>{job}</span> <span class="muted">{usual}</span>
            </button>
          </li>
        ))}
      </ul>
      <small role="status">
        {found.error ??
          (found.value?.matches === 0
            ? "No job that starts by time has this name. To move a successor, move the first job of its chain."
            : others > 0 && `${formatNumber(others)} more. Type more of the name.`)}
      </small>
    </form>
  );
}

/** The start times of the job that was searched for, of those that have been moved, and of those worth moving. */
export function Moves({ route, replayed }: { route: Route; replayed?: Answered }): JSX.Element {
  const [chosen, setChosen] = useState<[string, string]>();
  const { replay_holders: holders, replay_jobs: jobs } = replayed?.report.tables ?? {};
  const suggested = plannedTimes(holders).slice(0, mostSuggested);
  const usual = new Map([...(chosen ? [chosen] : []), ...plannedTimes(jobs), ...suggested]);
  const moved = Object.keys(route.params)
    .filter((name) => name.startsWith(movePrefix))
    .map((name) => name.slice(movePrefix.length));
  const shown = [route.params.marked ?? [], suggested.map(([job]) => job), moved].flat();
  return (
    <>
      <JobSearch
        replayed={replayed}
        choose={(job, time) => {
          setChosen([job, time]);
          route.set({ marked: job });
        }}
      />
      {[...new Set(shown)].map((job) => (
        <MovedJob key={job} job={job} usual={usual.get(job)} route={route} takesFocus={job === chosen?.[0]} />
      ))}
      <p class="note">You can also drag the bar of a job that starts by time. Its successors move with it.</p>
    </>
  );
}
