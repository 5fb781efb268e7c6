import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { backend, save, type Call } from "../api";
import { useSession, withLatestConfig } from "../session";
import { Problem } from "./states";

const formats = { pdf: "PDF", xlsx: "Excel", docx: "Word" };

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
  const [making, setMaking] = useState<string | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const hasNames =
    call?.workspace !== undefined &&
    !call.options?.["change-request"] &&
    catalog.commands
      .find(({ name }) => name === call.command)
      ?.options.some(({ name }) => name === "anonymize");
  const hasAppendix = call?.command === "report";
  const download = async (format: string): Promise<void> => {
    if (!call || making) return;
    setMaking(format);
    setProblem(null);
    try {
      const options = {
        ...call.options,
        ...(hasNames && anonymize && { anonymize }),
        ...(hasAppendix && lacksAppendix && { "no-appendix": true }),
      };
      save(
        await backend.run(await withLatestConfig(session, { ...call, options }), { format }),
        `basiscope-${call.command.replace("/", "-")}.${format}`,
      );
    } catch (error) {
      setProblem((error as Error).message);
    }
    setMaking(null);
  };
  return (
    <>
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
                  aria-disabled={making !== null}
                  aria-busy={making === format}
                  onClick={() => void download(format)}
                >
                  {label}
                </button>
              ),
            )}
          </div>
        )}
      </div>
      {problem && <Problem message={problem} />}
    </>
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
