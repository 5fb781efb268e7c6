import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { save } from "../api";
import { useKept } from "../parts/useKept";
import { href } from "../route";
import { useSession } from "../session";

/** A typed text that could not be used, and why. */
type Refused = { text: string; why: string } | null;

/** It outlasts the config page, since the user may have left that by then. */
export const useRefused = (): [Refused, (refused: Refused) => void] =>
  useKept<Refused>("refused config", null);

/** On every page: what of the config is not in force, or will be gone at the next start. */
export function ConfigNotices(): JSX.Element {
  const { problem } = useSession().ownConfig;
  const [refused, setRefused] = useRefused();
  useEffect(() => {
    if (refused) scrollTo(0, 0);
  }, [refused]);
  return (
    <>
      {refused && (
        <div class="problem refused" role="alert">
          <p>
            Your text is not in force. {refused.why} Copy what you need from it, and make your change again in
            the <a href={href("settings")}>config</a>.
          </p>
          <div class="field">
            <textarea readOnly rows={8} aria-label="Your text" value={refused.text} />
          </div>
          <button type="button" class="button" onClick={() => setRefused(null)}>
            Discard this text
          </button>
        </div>
      )}
      {problem && (
        <div class="verdict yellow" role="status">
          <strong>Your changes to the config are not kept for the next start. {problem}</strong>
          <SaveConfig store="ownConfig" />
        </div>
      )}
    </>
  );
}

export function SaveConfig({ store }: { store: "config" | "ownConfig" }): JSX.Element {
  const config = useSession()[store];
  // If the server has ended, this tab has the only copy.
  const saveIt = async (): Promise<void> =>
    save(new Blob([await config.latest().catch(() => config.text)]), "basiscope.toml");
  return (
    <button type="button" class="button primary" onClick={() => void saveIt()}>
      {store === "config" ? "Save as a file" : "Save the config"}
    </button>
  );
}
