// Work that goes on while the user moves to another page: making a download, or adding to a history.
import type { JSX } from "preact";
import { cancelledByUser } from "../../views/useAnswer";
import { Loading } from "./states";
import { useKept } from "./useKept";

const kinds = ["download", "addition"] as const;
type Kind = (typeof kinds)[number];

interface Labels {
  doing: string;
  /** What a failure or Cancel means for the user. */
  failed: string;
  cancelled?: string;
}

interface State {
  running?: Labels & { controller: AbortController };
  problem?: string;
}

interface Work extends State {
  /** Does nothing while work of this kind is running. */
  start: (labels: Labels, work: (signal: AbortSignal) => Promise<void>) => void;
  dismiss: () => void;
}

export function useWork(kind: Kind): Work {
  const [state, set] = useKept<State>(`work:${kind}`, {});
  return {
    ...state,
    dismiss: () => set({}),
    start(labels, work) {
      if (state.running) return;
      const controller = new AbortController();
      set({ running: { ...labels, controller } });
      work(controller.signal).then(
        () => set({}),
        (error: unknown) =>
          set({
            problem: controller.signal.aborted
              ? labels.cancelled
              : `${labels.failed} ${(error as Error).message}`,
          }),
      );
    },
  };
}

function Notice({ kind }: { kind: Kind }): JSX.Element | null {
  const { running, problem, dismiss } = useWork(kind);
  if (running)
    return <Loading task={running.doing} cancel={() => running.controller.abort(cancelledByUser)} />;
  if (!problem) return null;
  return (
    <div class="problem" role="alert">
      <p>{problem}</p>
      <button type="button" class="button" onClick={dismiss}>
        Close
      </button>
    </div>
  );
}

/** On every page. */
export function WorkNotices(): JSX.Element {
  return (
    <div class="work">
      {kinds.map((kind) => (
        <Notice key={kind} kind={kind} />
      ))}
    </div>
  );
}
