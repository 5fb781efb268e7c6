import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { backend } from "../api";
import { useSession } from "../session";

export function SampleButton(): JSX.Element {
  const session = useSession();
  const [problem, setProblem] = useState("");
  const open = (): void => {
    backend.newWorkspace(true).then(
      (workspace) =>
        session.change({
          workspace,
          isSample: true,
          sampleOptions: { tz: session.catalog.sample_zone },
          sampleConfig: "",
        }),
      (error: unknown) => setProblem((error as Error).message),
    );
  };
  return (
    <>
      <button type="button" class="button" onClick={open}>
        Open the sample system
      </button>
      {problem && <span role="alert">{problem}</span>}
    </>
  );
}
