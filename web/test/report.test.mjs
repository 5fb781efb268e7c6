// Opens reports in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { newFolder } from "../../tests/program/support.mjs";
import { launchBrowser } from "./browser.mjs";

describe("the HTML report", () => {
  const folder = newFolder();
  let browser;

  before(async () => (browser = await launchBrowser()));
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  /** The page of a command's report, and the errors and requests that it has caused so far. */
  async function open(words, width = 1280) {
    const file = join(folder, "report.html");
    execFileSync(process.env.BASISCOPE, [...words, "-o", file], { cwd: folder, stdio: "pipe" });
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector("canvas");
    return { page, trouble };
  }

  it("has its own labels, numbers and dates in the report's language, and keeps its colours", async () => {
    const { page, trouble } = await open(["demo", "--language", "de"]);
    assert.equal(await page.getAttribute("html", "lang"), "de-DE");
    assert.equal(await page.textContent(".rating"), "Rot");
    assert.equal(await page.locator('.state[data-state="red"]').first().textContent(), "rot");
    assert.match(await page.textContent("footer"), /Sprachmodell/);
    const cells = (await page.locator("td:not(.long)").allTextContents()).join("\n");
    assert.match(cells, /^\d+,\d+ GB$/m);
    assert.match(cells, /^\d\d\.03\.2026 /m);
    assert.doesNotMatch(cells, /^(2026-\d\d-\d\d|\d+\.\d+ GB$|cancelled$)/m);
    assert.deepEqual(trouble, []);
  });

  it("opens with the rating and actions, draws its charts and makes no request", async () => {
    const { page, trouble } = await open(["demo"]);
    assert.equal(await page.textContent(".rating"), "Red");
    assert.match(await page.textContent(".actions"), /RSPO1041/);
    assert.deepEqual(
      await page
        .locator("nav.topic")
        .evaluateAll((all) => all.map((nav) => [...nav.children].map((each) => each.textContent).join("|"))),
      [
        "Background jobs|Jobs|Work processes|Housekeeping|Planning the batch",
        "Interfaces|IDocs|PI/PO messages",
        "Data volume|Spool and TemSe|Database|Technical tables|Number ranges|Table sizes",
        "Clean-up|Retention plan|Memory|Forecast|Archiving",
        "Buffering|Table buffering|Statements|A planned table|A simulated table",
      ],
    );
    await page.waitForSelector('[aria-label^="Chart: Timeline"] canvas');
    assert.deepEqual(trouble, []);
  });

  it("shows a provider's logo and comment in a service report", async () => {
    const page = await browser.newPage({ viewport: { width: 60, height: 20 } });
    await page.screenshot({ path: join(folder, "logo.jpg") });
    writeFileSync(
      join(folder, "service.toml"),
      '[[service]]\nlogo = "logo.jpg"\ncomment = "All <b>well</b>"',
    );
    const history = fileURLToPath(new URL("../../tests/store/history/version1.db", import.meta.url));
    const shown = await open(["landscape", history, "--since", "30d", "--config", "service.toml"]);
    assert.equal(await shown.page.locator(".logo").evaluate((logo) => logo.naturalWidth), 60);
    assert.match(await shown.page.textContent(".paper"), /All <b>well<\/b>/);
    assert.deepEqual(shown.trouble, []);
  });

  it("sorts and filters a table", async () => {
    const { page } = await open(["demo"]);
    const card = page.locator(".card", { hasText: "Jobs by total runtime" });
    await card.getByRole("button", { name: "Cancelled" }).click();
    assert.equal(await card.locator("td").first().textContent(), "Z_EDI_ORDERS_IN");
    await card.getByRole("searchbox").fill("dunning");
    assert.deepEqual(await card.locator("td:first-child").allTextContents(), ["Z_FI_DUNNING"]);
  });

  it("shows a calculation with its units, curve and tornado", async () => {
    const { page, trouble } = await open(["calc", "pipo"]);
    assert.match(await page.textContent(".verdict"), /75\.19 GB/);
    assert.match(await page.locator("tr", { hasText: "Average payload" }).textContent(), /25 KB/);
    assert.equal(await page.locator(".plot:has(canvas)").count(), 2);
    assert.deepEqual(trouble, []);
  });

  it("fits a phone", async () => {
    const { page } = await open(["demo"], 390);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  });

  it("shows a job name full of markup as text", async () => {
    const name = "</script><img src=x onerror=a()>";
    const header = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME";
    writeFileSync(join(folder, "jobs.csv"), `${header}\n${name},1,A,20260312,010000,20260312,020000\n`);
    const { page, trouble } = await open(["report", "jobs.csv"]);
    assert.equal(await page.textContent(".actions code"), name);
    await page.locator('[aria-label^="Chart: Timeline"]').hover({ position: { x: 600, y: 40 } });
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(trouble, []);
  });
});
