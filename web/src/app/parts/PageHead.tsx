import type { ComponentChildren, JSX } from "preact";
import { backend, reportOf, save, type Call } from "../api";
import { useSession, withLatestConfig } from "../session";
import { fileName } from "./fileName";
import { useWork } from "./work";

const formats = { pdf: "PDF", xlsx: "Excel", docx: "Word" };
const making = (format: string): string => `Making the .${format} file`;

interface Props {
  title: string;
  /** What the page shows, for its documents. */
  call: Call | null;
  hasCalendar?: boolean;
  children?: ComponentChildren;
}

export function PageHead({ title, call, hasCalendar, children }: Props): JSX.Element {
  const session = useSession();
  const { catalog, change, hidesNames: anonymize = false, lacksAppendix = false } = session;
  const work = useWork("download");
  const hasNames =
    call?.workspace !== undefined &&
    !call.options?.["change-request"] &&
    catalog.commands
      .find(({ name }) => name === call.command)
      ?.options.some(({ name }) => name === "anonymize");
  const hasAppendix = call?.command === "report";
  const download = (format: string): void => {
    if (!call) return;
    const options = {
      ...call.options,
      ...(hasNames && anonymize && { anonymize }),
      ...(hasAppendix && lacksAppendix && { "no-appendix": true }),
    };
    work.start({ doing: making(format), failed: "The download has failed." }, async (signal) => {
      const latest = await withLatestConfig(session, { ...call, options });
      // The name comes from the same call, so that it hides the names that the document hides.
      const report = await reportOf(latest, signal, { rows: 1 });
      const content = await backend.run(latest, { format }, signal);
      signal.throwIfAborted();
      const title = "anonymize" in options ? `${report.title} anonymized` : report.title;
      save(content, fileName({ ...report, title }, format));
    });
  };
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        {children && <p class="muted">{children}</p>}
      </div>
      {call && (
        <div class="downloads" role="group" aria-label="Download this page">
          {hasNames && (
            <label class="check" title="Replace user, host and partner names in the document">
              <input
                type="checkbox"
                checked={anonymize}
                onChange={(event) => change({ hidesNames: event.currentTarget.checked })}
              />
              Hide names in downloads
            </label>
          )}
          {hasAppendix && (
            <label class="check">
              <input
                type="checkbox"
                checked={lacksAppendix}
                onChange={(event) => change({ lacksAppendix: event.currentTarget.checked })}
              />
              Without the appendix
            </label>
          )}
          {Object.entries({ ...formats, ...(hasCalendar && { ics: "Calendar file" }) }).map(
            ([format, label]) => (
              <button
                key={format}
                type="button"
                class="button download"
                aria-disabled={work.running !== undefined}
                aria-busy={work.running?.doing === making(format)}
                onClick={() => download(format)}
              >
                {label}
              </button>
            ),
          )}
        </div>
      )}
    </div>
  );
}

export function Tabs({
  label,
  tabs,
}: {
  label: string;
  tabs: { label: string; href: string; current: boolean }[];
}): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.current ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}
