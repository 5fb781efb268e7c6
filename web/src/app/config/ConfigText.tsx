import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { backend, checkConfig } from "../api";
import { TextField } from "../parts/fields";
import { Problem } from "../parts/states";
import { useKept } from "../parts/useKept";
import { useSession } from "../session";
import { useRefused } from "./ConfigNotices";

interface Typing {
  base: string;
  text: string;
}

/** The whole config in a box. A typed text replaces only the text that it started from. */
export function ConfigText({ isOpen }: { isOpen: boolean }): JSX.Element {
  const { config, isSample } = useSession();
  // A text with a fault waits in the box for its correction, also while the user is on another page.
  const [typing, setTyping] = useKept<Typing | null>(`typed config ${String(isSample)}`, null);
  const latestTyping = useRef(typing);
  latestTyping.current = typing;
  const [, setRefused] = useRefused();
  const [problem, setProblem] = useState("");
  const use = async (): Promise<void> => {
    if (!typing) return;
    const refuse = (error: unknown): void => setRefused({ text: typing.text, why: (error as Error).message });
    try {
      await checkConfig(typing.text);
    } catch (error) {
      refuse(error);
      return;
    }
    setRefused(null);
    await config
      .change((latest) => {
        if (latest === typing.base || latest === typing.text) return typing.text;
        throw new Error("The config was changed elsewhere while you typed.");
      })
      .catch(refuse);
    const now = latestTyping.current;
    setTyping(now === typing ? null : now && { ...now, base: typing.text });
  };
  const insertTemplate = (): Promise<void> =>
    config
      .change(async (latest) => latest || (await backend.run({ command: "config" })).text())
      .catch((error: unknown) => setProblem((error as Error).message));
  return (
    <details class="basis" open={isOpen}>
      <summary>As text, with thresholds and all other settings</summary>
      <div onFocusOut={() => void use()}>
        <TextField
          label="Config file"
          lines={16}
          help="It is checked when you leave the box, and then counts"
          value={typing?.text ?? config.text}
          onChange={(text) => setTyping({ base: typing?.base ?? config.text, text })}
        />
      </div>
      {problem && <Problem message={problem} />}
      {!config.text && (
        <button type="button" class="button" onClick={() => void insertTemplate()}>
          Start from the template
        </button>
      )}
    </details>
  );
}
