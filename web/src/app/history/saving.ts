// A browser does not tell a page whether a download has worked. A history is saved once the page has read it back.
import type { Session } from "../session";

async function haveSameBytes(one: Blob, other: Blob): Promise<boolean> {
  const step = 1 << 22;
  if (one.size !== other.size) return false;
  for (let at = 0; at < one.size; at += step) {
    const piece = async (blob: Blob): Promise<Uint8Array> =>
      new Uint8Array(await blob.slice(at, at + step).arrayBuffer());
    const [ours, theirs] = await Promise.all([piece(one), piece(other)]);
    if (ours.some((byte, place) => byte !== theirs[place])) return false;
  }
  return true;
}

/** Whether `file` is the history of the last addition. That then counts as saved. */
export async function noteIfSaved(session: Session, file: Blob): Promise<boolean> {
  const history = session.latest().addition?.history;
  if (!history || !(await haveSameBytes(history, file))) return false;
  session.change(({ addition }) =>
    addition?.history === history ? { addition: { ...addition, state: "saved" } } : {},
  );
  return true;
}
