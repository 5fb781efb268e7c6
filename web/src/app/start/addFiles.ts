import { formatCell } from "../../format";
import { backend } from "../api";
import { adoptConfig } from "../config/replace";
import { inspect, showFiles, type FileRow } from "../files";
import { noteIfSaved } from "../history/saving";
import type { Session } from "../session";
import { isClutter, type Picked } from "./dropped";

export interface Adding {
  signal: AbortSignal;
  progress: (name: string, share: number) => void;
  /** Takes each sentence that the user should read afterwards. */
  note: (text: string) => void;
}

/** Of its size and its first and last bytes. */
async function fingerprintOf(file: File): Promise<string> {
  const ends = new Uint8Array(await new Blob([file.slice(0, 1 << 17), file.slice(-(1 << 17))]).arrayBuffer());
  return `${file.size}:${ends.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0)}`;
}

/** Its own, unless another file has that: then "export (2).csv". */
function freeName(name: string, fingerprint: string, taken: Map<string, string | undefined>): string {
  let free = name;
  for (let number = 2; taken.has(free) && taken.get(free) !== fingerprint; number++)
    free = name.replace(/(\.\w+)?$/, ` (${number})$1`);
  return free;
}

/** SAP GUI gives every export the same name, so the name alone does not make a file the older self of another. */
async function olderSelf(
  session: Session,
  id: string,
  name: string,
  earlier: string[],
  { signal }: Adding,
): Promise<string | undefined> {
  const stem = (file: string): string => file.replace(/ \(\d+\)(?=(\.\w+)?$)/, "");
  const rows = await inspect(session, id, signal).catch((): FileRow[] => []);
  // The name of a sheet, or of a file in an archive, begins with that of its file.
  const names = [name, ...earlier].sort((a, b) => b.length - a.length);
  const tablesOf = (file: string): string => {
    const own = rows.filter((row) => names.find((each) => row.file.startsWith(each)) === file);
    return [...new Set(own.map(({ table }) => table))].sort().join();
  };
  if (["", "History"].includes(tablesOf(name))) return undefined;
  return earlier.find((other) => stem(other) === stem(name) && tablesOf(other) === tablesOf(name));
}

/** Uses the configs that these files are or hold. A config that is a file by itself leaves the workspace. */
async function takeConfigs(session: Session, id: string, added: string[], { note }: Adding): Promise<void> {
  for (const config of (await backend.configsIn(id)).configs) {
    if (!added.includes(config.file)) continue;
    const isByItself = config.name === config.file;
    if (isByItself) await backend.removeFile(id, config.file);
    const refusal = await adoptConfig(session.ownConfig, config);
    // Of one within an archive, the start page says it for as long as it is so.
    if (isByItself) note(refusal);
  }
}

/** If it fails, the files that were added until then stay. */
export async function addFiles(session: Session, all: Picked[], adding: Adding): Promise<void> {
  const files = all.filter(({ name }) => !isClutter(name));
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  const limit = session.catalog.upload_limit;
  if (files.length === 0) throw new Error("That holds no file.");
  if (limit !== undefined && total > limit)
    throw new Error(
      `That is ${formatCell(total, "bytes")}, and uploads may take ${formatCell(limit, "bytes")}. Zip it, or start basiscope with a larger limit for uploads.`,
    );
  const before = session.latest();
  // Real files never join the sample's.
  const workspace = (before.isSample ? undefined : before.workspace) ?? (await backend.newWorkspace(false));
  const taken = new Map(workspace.files.map(({ name }) => [name, before.fingerprints?.[name]]));
  const added: Record<string, string> = {};
  let done = 0;
  try {
    for (const { name, file } of files) {
      const progress = (bytes: number): void => adding.progress(name, (done + bytes) / (total || 1));
      progress(0);
      const fingerprint = await fingerprintOf(file);
      const free = freeName(name, fingerprint, taken);
      await backend.addFile(workspace.id, free, file, progress, adding.signal);
      await noteIfSaved(session, file);
      const earlier = workspace.files.map((each) => each.name).filter((each) => !(each in added));
      const older =
        taken.has(name) &&
        !taken.has(free) &&
        (await olderSelf(session, workspace.id, free, earlier, adding));
      if (older) {
        await backend.addFile(workspace.id, older, file, progress, adding.signal);
        await backend.removeFile(workspace.id, free);
        session.change({ whole: undefined });
        adding.note(`${name} replaces the earlier ${older}. To read both, add one under another name.`);
      } else if (free !== name) {
        adding.note(`There is another ${name}, so this one is called ${free}. Both are read.`);
      }
      taken.set(older || free, (added[older || free] = fingerprint));
      done += file.size;
    }
  } finally {
    await takeConfigs(session, workspace.id, Object.keys(added), adding).finally(() =>
      showFiles(
        session,
        workspace.id,
        ({ fingerprints }) => ({
          isSample: false,
          fingerprints: { ...fingerprints, ...added },
        }),
        adding,
      ),
    );
  }
}
