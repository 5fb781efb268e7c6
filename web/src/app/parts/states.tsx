// What a page shows while it has nothing to show: empty, loading and failed.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../../views/useAnswer";
import { backend, type Progress as Reading } from "../api";
import { SystemChoice, useSystems } from "../history/systems";
import { href } from "../route";
import { useSession } from "../session";
import { SampleButton } from "../start/SampleButton";

export function Empty({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** For a page that cannot answer for several systems at once. */
export function OneSystem(): JSX.Element | null {
  const systems = useSystems() ?? [];
  return systems.length > 1 ? (
    <div class="field-grid">
      <SystemChoice systems={systems} />
    </div>
  ) : null;
}

export function NeedsFiles({ what, children }: { what: string; children: ComponentChildren }): JSX.Element {
  if (useSession().hasFiles)
    return (
      <>
        <OneSystem />
        {children}
      </>
    );
  return (
    <Empty title="No exports yet">
      <p class="muted">This page needs {what}.</p>
      <p class="buttons">
        <a class="button primary" href={href("")}>
          Add your files
        </a>
        <SampleButton />
      </p>
    </Empty>
  );
}

export function Progress({
  label,
  share,
  cancel,
}: {
  label: string;
  share?: number;
  cancel: () => void;
}): JSX.Element {
  return (
    <div class="card loading" role="status">
      <span>{label}</span>
      {share === undefined ? <progress aria-label={label} /> : <progress aria-label={label} value={share} />}
      <button type="button" class="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** Shows only once the wait is long enough to notice. */
export function Loading({
  cancel,
  task = "Analysing",
}: {
  cancel: () => void;
  task?: string;
}): JSX.Element | null {
  const id = useSession().workspace?.id;
  const [seen, setSeen] = useState<{ progress: Reading | null } | null>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      setSeen((before) => before ?? { progress: null });
      if (id)
        backend.progress(id).then(
          (progress) => setSeen({ progress }),
          () => undefined,
        );
    }, 400);
    return () => clearInterval(timer);
  }, [id]);
  if (!seen) return null;
  const reading = seen.progress && seen.progress.share < 0.99 ? seen.progress : null;
  return (
    <Progress
      label={reading?.file ? `Reading ${reading.file}` : task}
      share={reading?.share}
      cancel={cancel}
    />
  );
}

export function Problem({ message, retry }: { message: string; retry?: () => void }): JSX.Element {
  return (
    <div class="problem" role="alert">
      <p>{message}</p>
      {retry && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** The figures of an earlier question stay while the next is asked, but never beside an error. */
export function Await<T>({
  answer,
  children,
}: {
  answer: Answer<T>;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  return (
    <div class="answer" aria-busy={answer.busy}>
      {answer.busy && <Loading key={answer.landed} cancel={answer.cancel} />}
      {answer.error !== undefined && <Problem message={answer.error} retry={answer.retry} />}
      {answer.value !== undefined && children(answer.value)}
    </div>
  );
}
