import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FoundConfig } from "../api";
import { adoptConfig, isSameConfig } from "../config/replace";
import { Problem } from "../parts/states";
import { useSession } from "../session";

/** A config among the files that differs from the one in force. It may have holds that the user counts on. */
export function OtherConfig({ found }: { found: FoundConfig }): JSX.Element | null {
  const { ownConfig } = useSession();
  const [problem, setProblem] = useState("");
  if (isSameConfig(ownConfig.text, found.text)) return null;
  const use = (): void =>
    void adoptConfig(ownConfig, found).then(setProblem, (error: unknown) =>
      setProblem((error as Error).message),
    );
  return (
    <>
      <p class="caution other-config">
        <span>
          <code>{found.name}</code> is not the config in force. A hold that only this file has protects
          nothing.
        </span>
        <button type="button" class="button" onClick={use}>
          Use this config
        </button>
      </p>
      {problem && <Problem message={problem} />}
    </>
  );
}
