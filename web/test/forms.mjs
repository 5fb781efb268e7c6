// The two forms of the app, for tests that hold for both: served, and basiscope.html opened from the disk.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../tests/program/support.mjs";
import { launchBrowser } from "./browser.mjs";
import { answerWorkers, buildPageWithoutEngine } from "./stand-in.mjs";
import { folder, pageAddress } from "./user.mjs";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** A browser of its own for the test `t`. It gives a function that opens a tab. */
export async function newBrowser(t, address, prepare) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 900 } });
  t.after(() => context.close());
  context.setDefaultTimeout(60_000);
  await prepare?.(context);
  return async (place = "") => {
    const page = await context.newPage();
    await page.goto(`${address}#/${place}`);
    await page.getByRole("link", { name: "Config", exact: true }).first().waitFor();
    return page;
  };
}

export async function started(t, coming = serve()) {
  const server = await coming;
  t.after(() => server.stop());
  return server;
}

export const served = async (t) => newBrowser(t, (await started(t)).address);

/** Without PAGE, the program stands in for the page's WebAssembly. */
export async function fromDisk(t, prepare) {
  const server = pageAddress ? undefined : await started(t);
  return newBrowser(t, pageAddress ?? pathToFileURL(buildPageWithoutEngine()), async (context) => {
    if (server) await answerWorkers(context, server);
    await prepare?.(context);
  });
}

export const forms = { "the served app": served, "the page from the disk": fromDisk };

/** Makes a folder with these files, by their paths, and gives its path. */
export function folderWith(files) {
  const root = mkdtempSync(join(folder, "files"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function zipWith(files) {
  const root = folderWith(files);
  execFileSync("zip", ["-q", "exports.zip", ...Object.keys(files)], { cwd: root });
  return join(root, "exports.zip");
}

export const hold = (name, match = "A") =>
  `[[retention]]\nname = "${name}"\narea = "jobs"\nmatch = ["${match}"]\nhold = true\n`;
