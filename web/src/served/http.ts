// The routes of src/front/server.
import { refusalIn } from "../app/api";

export const token = new URLSearchParams(location.search).get("token") ?? "";
const root = "/api/v1";
const unreachable =
  "basiscope does not answer. Start it again with basiscope serve, and open the address that it prints.";

/** The call came too late: what it would change has changed meanwhile. */
export class Conflict extends Error {}

function refusal(body: string): Error {
  try {
    return refusalIn(body);
  } catch {
    return new Error(unreachable);
  }
}

export async function send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Blob> {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(root + path, { method, headers, body: JSON.stringify(body), signal }).catch(
    () => {
      throw new Error(unreachable);
    },
  );
  if (response.status === 409) throw new Conflict(refusal(await response.text()).message);
  if (!response.ok) throw refusal(await response.text());
  return response.blob();
}

/** fetch does not tell how far an upload has come. */
export function upload(
  path: string,
  file: Blob,
  progress?: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    const abort = (): void => transfer.abort();
    transfer.open("PUT", root + path);
    transfer.setRequestHeader("Authorization", `Bearer ${token}`);
    transfer.upload.onprogress = (event) => progress?.(event.loaded);
    transfer.onloadend = () => {
      signal?.removeEventListener("abort", abort);
      if (transfer.status === 200) resolve();
      else reject(signal?.aborted ? new Error("You cancelled the upload.") : refusal(transfer.responseText));
    };
    signal?.addEventListener("abort", abort);
    transfer.send(file);
  });
}
