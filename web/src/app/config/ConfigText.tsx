import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { backend } from "../api";
import { TextField } from "../parts/fields";
import { Problem } from "../parts/states";
import { useSession } from "../session";
import { useRefused } from "./ConfigNotices";

/** The whole config in a box. A typed text replaces only the text that it started from. */
export function ConfigText({ isOpen }: { isOpen: boolean }): JSX.Element {
  const { config } = useSession();
  const [typing, setTyping] = useState<{ base: string; text: string } | null>(null);
  const [, setRefused] = useRefused();
  const [problem, setProblem] = useState("");
  const use = async (): Promise<void> => {
    if (!typing) return;
    await config
      .change((latest) => {
        if (latest === typing.base || latest === typing.text) return typing.text;
        throw new Error("The config was changed elsewhere while you typed.");
      })
      .catch((error: unknown) => setRefused({ text: typing.text, why: (error as Error).message }));
    setTyping((now) => (now === typing ? null : now && { ...now, base: typing.text }));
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
          help="It counts when you leave the box. The forms above keep all values, but not the comments"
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
