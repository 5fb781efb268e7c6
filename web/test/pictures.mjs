// Takes the manual's pictures from the sample system. scripts/pictures runs it.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { newFolder, serve } from "../../tests/program/support.mjs";
import { launchBrowser } from "./browser.mjs";

const target = fileURLToPath(new URL("../../docs/pictures/", import.meta.url));
const cwd = newFolder();
const shot = join(cwd, "shot.png");
const env = { ...process.env, XDG_CONFIG_HOME: cwd };
const run = (line) => execFileSync(process.env.BASISCOPE, line.split(" "), { cwd, env, stdio: "pipe" });
const browser = await launchBrowser();

async function screenshot(address, prepare = async () => {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(180_000);
  await page.goto(String(address));
  await prepare(page);
  await settled(page);
  // Charts are drawn after the page.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: shot });
  await page.close();
}

const settled = (page) =>
  page.waitForFunction(() => document.querySelector("h1") && !document.querySelector('[aria-busy="true"]'));

/** Shows the top of the HTML report, or the section that its top bar calls `section`. */
const report = (line, section) => () => {
  run(`${line} -o report.html`);
  return screenshot(pathToFileURL(join(cwd, "report.html")), async (page) => {
    if (section) await page.getByRole("link", { name: section, exact: true }).first().click();
  });
};

const firstPage = (line) => () => {
  run(`${line} -o report.pdf`);
  execFileSync("pdftoppm", ["-png", "-singlefile", "-r", "85", "report.pdf", "shot"], { cwd });
};

const app = (place) => async () => {
  const server = await serve();
  try {
    await screenshot(server.address, async (page) => {
      await page.getByRole("button", { name: "Open the sample system" }).click();
      await page.getByText("Open the report").waitFor();
      await settled(page);
      await page.evaluate((hash) => (location.hash = hash), `#/${place}`);
      await page.waitForTimeout(1000);
    });
  } finally {
    await server.stop();
  }
};

const landscape = "sample/basiscope-history.db --config sample/basiscope.toml";
const pictures = {
  app: app("report"),
  start: app(""),
  calculator: app("calc/pipo?msgs=500k&payload=40KB"),
  report: report("report exports"),
  morning: report("morning exports --now 2026-03-12T07:30"),
  idocs: report("idocs exports"),
  landscape: report(`morning ${landscape}`),
  "number-ranges": report("report exports", "Number ranges"),
  schedule: report("schedule replay exports --add-processes 1", "Replay"),
  database: report("database exports", "Database"),
  plan: report("plan exports --keep idocs=90", "Retention plan"),
  memory: report("plan exports --budget 85%", "Memory"),
  buffering: report("buffer advise exports"),
  simulator: report("buffer simulate scenario.toml --compare", "Comparison"),
  history: report(`history changes ${landscape} --system ERP`),
  "change-request": firstPage("plan exports --keep idocs=90 --change-request"),
  service: firstPage(`landscape ${landscape} --group North --month 2026-02`),
};

try {
  run("demo --save exports");
  run("demo --landscape sample");
  writeFileSync(join(cwd, "scenario.toml"), run("buffer simulate --template"));
  mkdirSync(target, { recursive: true });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(pictures)) {
    await pictures[name]();
    // Few colours keep the files small.
    execFileSync("pngquant", [
      "--force",
      "--strip",
      "--nofs",
      "--output",
      `${target}${name}.png`,
      "64",
      shot,
    ]);
  }
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true });
}
