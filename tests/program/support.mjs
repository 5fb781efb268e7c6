// BASISCOPE is the program. The browser tests and the benchmarks use these too.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// No test may find the config of whoever runs it.
process.env.XDG_CONFIG_HOME = join(tmpdir(), `basiscope-test-no-home-${process.pid}`);

export const newFolder = () => mkdtempSync(join(tmpdir(), "basiscope-test-"));

/** Starts `basiscope serve` with a temporary folder of its own. */
export const serve = (...words) => serveWith({}, ...words);

/** The same, with further variables in its environment. */
export async function serveWith(env, ...words) {
  const folder = newFolder();
  const child = spawn(process.env.BASISCOPE, ["serve", "--no-open", ...words], {
    env: { ...process.env, TMPDIR: folder, XDG_CONFIG_HOME: folder, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const address = new URL(/http:\S+/.exec(String(await once(child.stdout, "data")))[0]);
  const token = address.searchParams.get("token");
  const send = (method, path, body, more = {}) =>
    fetch(`${address.origin}/api/v1${path}`, {
      method,
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { Authorization: `Bearer ${token}` },
      ...more,
    });
  return {
    address,
    token,
    folder,
    send,
    pid: child.pid,
    json: async (...request) => (await send(...request)).json(),
    /** `look` runs after the exit, while the folder is still there. */
    async stop(look = () => {}) {
      child.kill("SIGINT");
      const [code] = await exit;
      look(code);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** A TBTCO with one run of each name, a minute apart, that ends in `status`. */
export function jobsCsv(names, status = "F") {
  const at = (minute) =>
    new Date(Date.UTC(2026, 2, 1, 0, minute))
      .toISOString()
      .replace(/[-:]|\..*/g, "")
      .replace("T", ",");
  const rows = names.map((name, i) => `${name},${i + 1},${status},${at(i)},${at(i + 1 + (i % 7))}\n`);
  return "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME\n" + rows.join("");
}

/** A simulation of four billion reads, for tests that cancel it. */
export const endlessScenario =
  "table = [{name='T', buffering='full', key_fields=2, rows=9}]\nworkload = {duration_s=4e6, reads=[{per_s=1000}]}";
