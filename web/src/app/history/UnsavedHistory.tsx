import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { save } from "../api";
import { Problem } from "../parts/states";
import { useSession } from "../session";
import { noteIfSaved } from "./saving";

export function SaveHistory(): JSX.Element | null {
  const { addition, change } = useSession();
  if (!addition) return null;
  const saveIt = (): void => {
    save(addition.history, addition.name);
    if (addition.state === "unsaved") change({ addition: { ...addition, state: "offered" } });
  };
  return (
    <button type="button" class={addition.state === "unsaved" ? "button primary" : "button"} onClick={saveIt}>
      Save the history
    </button>
  );
}

function CheckSaved({ tell }: { tell: (problem: string) => void }): JSX.Element {
  const session = useSession();
  const chooser = useRef<HTMLInputElement>(null);
  const check = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const isIt = await noteIfSaved(session, file).catch(() => false);
    tell(
      isIt
        ? ""
        : `${file.name} is not the history that this page has. Choose the newest download, or save it again.`,
    );
    input.value = "";
  };
  return (
    <>
      <button type="button" class="button primary" onClick={() => chooser.current?.click()}>
        Check the saved file
      </button>
      <input ref={chooser} type="file" hidden onChange={(event) => void check(event.currentTarget)} />
    </>
  );
}

/** On every page, until the history is saved. */
export function UnsavedHistory(): JSX.Element | null {
  const { addition } = useSession();
  const [problem, setProblem] = useState("");
  const isUnsaved = addition !== undefined && addition.state !== "saved";
  useEffect(() => {
    const hold = (event: Event): void => event.preventDefault();
    if (isUnsaved) addEventListener("beforeunload", hold);
    return () => removeEventListener("beforeunload", hold);
  }, [isUnsaved]);
  useEffect(() => setProblem(""), [addition]);
  if (!isUnsaved) return null;
  const isOffered = addition.state === "offered";
  return (
    <>
      <div class="verdict yellow unsaved" role="status">
        <div>
          <strong>
            {addition.isNew
              ? `The new history ${addition.name} is only in this page. Save it, but never over an older history: it has nothing of that one.`
              : `What you added to ${addition.name} is only in this page. Save it, and keep that file in place of the old one.`}
          </strong>
          {isOffered && (
            <p>
              A browser does not say whether a download has worked. Choose the saved file, and the page checks
              it.
            </p>
          )}
        </div>
        <span class="buttons">
          <SaveHistory />
          {isOffered && <CheckSaved tell={setProblem} />}
        </span>
      </div>
      {problem && <Problem message={problem} />}
    </>
  );
}
