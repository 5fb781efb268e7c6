import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCell } from "../../format";
import { cancelledByUser } from "../../views/useAnswer";
import { Problem, Progress } from "../parts/states";
import { useSession } from "../session";
import { addFiles } from "./addFiles";
import { dropped, picked, type Picked } from "./dropped";
import { SampleButton } from "./SampleButton";

export function DropZone(): JSX.Element {
  const session = useSession();
  const limit = session.catalog.upload_limit;
  const [over, setOver] = useState(false);
  const [sending, setSending] = useState<{ name: string; share: number; controller: AbortController } | null>(
    null,
  );
  const [problem, setProblem] = useState<string | null>(null);
  const [notes, setNotes] = useState<string[]>([]);
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);

  async function add(coming: Promise<Picked[]>): Promise<void> {
    const controller = new AbortController();
    const told: string[] = [];
    setProblem(null);
    try {
      await addFiles(session, await coming, {
        signal: controller.signal,
        progress: (name, share) => setSending({ name, share, controller }),
        note: (text) => told.push(text),
      });
    } catch (error) {
      setProblem((error as Error).message);
    }
    setNotes(told.filter(Boolean));
    setSending(null);
  }

  // A drop that misses the box is meant for it too.
  useLayoutEffect(() => {
    const take = (event: DragEvent): void => {
      event.preventDefault();
      setOver(false);
      if (!sending && event.dataTransfer?.types.includes("Files")) void add(dropped(event.dataTransfer));
    };
    const allow = (event: DragEvent): void => event.preventDefault();
    window.addEventListener("dragover", allow);
    window.addEventListener("drop", take);
    return () => {
      window.removeEventListener("dragover", allow);
      window.removeEventListener("drop", take);
    };
  });

  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void add(Promise.resolve(picked(input.files)));
    input.value = "";
  };
  if (sending)
    return (
      <Progress
        label={`Adding ${sending.name}`}
        share={sending.share}
        cancel={() => sending.controller.abort(cancelledByUser)}
      />
    );
  return (
    <>
      <div
        class={`drop ${over ? "over" : ""} ${session.hasFiles ? "small" : ""}`}
        onDragOver={() => setOver(true)}
        onDragLeave={() => setOver(false)}
      >
        <div>
          <strong>
            {session.hasFiles && !session.isSample ? "Drop more files here" : "Drop your exports here"}
          </strong>
          <p class="muted">
            {limit === undefined
              ? "Files, a folder or a zip. This page reads them where they are, and forgets them when you close or reload it."
              : `Files, a folder or a zip, up to ${formatCell(limit, "bytes")}. They stay on this computer, and are removed when basiscope ends.`}
          </p>
        </div>
        <p class="buttons">
          <button
            type="button"
            class={`button ${session.hasFiles ? "" : "primary"}`}
            onClick={() => fileInput.current?.click()}
          >
            Choose files
          </button>
          <button type="button" class="button" onClick={() => folderInput.current?.click()}>
            Choose a folder
          </button>
          {!session.hasFiles && <SampleButton />}
        </p>
        <input ref={fileInput} type="file" multiple hidden onChange={choose} />
        <input ref={folderInput} type="file" hidden onChange={choose} {...{ webkitdirectory: true }} />
      </div>
      {problem && <Problem message={problem} />}
      {notes.map((note) => (
        <p key={note} class="caution" role="status">
          {note}
        </p>
      ))}
    </>
  );
}
