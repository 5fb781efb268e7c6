// What only basiscope.html has. release/try runs it, with PAGE set.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { endlessScenario, jobsCsv } from "../../tests/program/support.mjs";
import { isFirefox, launchBrowser, launchWithProfile } from "./browser.mjs";
import {
  checkSaved,
  click,
  download,
  folder,
  fromMenu,
  go,
  pageAddress,
  sample,
  see,
  upload,
} from "./user.mjs";

const program = (...words) =>
  JSON.parse(
    execFileSync(process.env.BASISCOPE, [...words, "--format", "json"], { cwd: folder, stdio: "pipe" }),
  );
const firstHistory = new URL("../../tests/store/history/version1.db", import.meta.url);
const names = (count, prefix) => Array.from({ length: count }, (_, i) => `${prefix}${i % 50}`);
const choose = (page, name) => page.locator("input[multiple]").setInputFiles(join(folder, name));

async function open(browser, address = pageAddress) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(String(address));
  await see(page, "Drop your exports here");
  return page;
}

describe("basiscope.html", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  it("is under 15 MB", () => assert.ok(statSync(pageAddress).size < 15e6));

  it("works from a static host, and neither it nor a worker can make a request", async (t) => {
    const asked = [];
    const host = createServer((request, response) => {
      asked.push(request.url);
      response.setHeader("Content-Type", "text/html").end(readFileSync(pageAddress));
    }).listen(0, "127.0.0.1");
    t.after(() => host.close().closeAllConnections());
    await once(host, "listening");
    const page = await open(browser, `http://127.0.0.1:${host.address().port}/basiscope.html`);
    await sample(page);
    await see(page, "Open the report");
    const outcomes = await page.evaluate(async () => {
      const script = `fetch("${location.origin}/worker").then(() => postMessage("sent"), () => postMessage("refused"))`;
      const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
      return Promise.all([
        new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
        fetch("/fetch").then(
          () => "sent",
          () => "refused",
        ),
        Object.assign(new Image(), { src: "/image" })
          .decode()
          .catch(() => "refused"),
      ]);
    });
    assert.deepEqual(outcomes, ["refused", "refused", "refused"]);
    assert.deepEqual(asked, ["/basiscope.html"]);
    await page.close();
  });

  it("keeps settings and the config across a restart, but no as-of time and nothing of the files", async () => {
    const config =
      'version = 1\n[[retention]]\nname = "invoices"\narea = "idocs"\nmatch = ["INVOIC*"]\nminimum_days = 3650\n';
    for (const start of ["first", "second"]) {
      const own = await launchWithProfile(join(folder, "profile"));
      try {
        const page = await open(own);
        const [zone, asOf] = [page.getByLabel("Time zone"), page.getByLabel("As-of time")];
        if (start === "first") {
          await upload(page, "basiscope.toml", config);
          await see(page, /is in use/);
          await upload(page, "secret.csv", jobsCsv(["Z_SECRET"]));
          await see(page, "1 row");
          for (const [field, text] of [
            [zone, "Asia/Tokyo"],
            [asOf, "2026-03-02T08:00"],
          ]) {
            await field.fill(text);
            await page.keyboard.press("Enter");
          }
          await fromMenu(page, "Report");
          await see(page, /2026-03-02 08:00.*Asia.Tokyo/);
          // The browser writes its storage to the disk only now and then.
          await page.waitForTimeout(6000);
        } else {
          assert.deepEqual([await zone.inputValue(), await asOf.inputValue()], ["Asia/Tokyo", ""]);
          await go(page, "settings");
          await see(page, /Name: invoices/);
        }
        assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /secret/i);
      } finally {
        await own.close();
      }
    }
  });

  it("takes a hold from another tab, and keeps its own files", async () => {
    const page = await open(browser);
    await upload(page, "jobs.csv", jobsCsv(["A"]));
    await see(page, "1 row");
    const [other] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate(() => void window.open(location.href)),
    ]);
    await upload(
      other,
      "basiscope.toml",
      '[[retention]]\nname = "audit"\narea = "jobs"\nmatch = ["A"]\nhold = true\n',
    );
    await see(page, /is in use/);
    await see(page, "1 row");
    await page.close();
  });

  it("starts a history, saves it, and adds to the saved file as the program would", async () => {
    const exports = [jobsCsv(names(9000, "A")), jobsCsv(names(20_000, "A"))];
    for (const [day, text] of exports.entries()) {
      writeFileSync(join(folder, "jobs.csv"), text);
      program("history", "add", "jobs.csv", "--system", "PRD", "--history", "program.db");
      const page = await open(browser);
      await page
        .locator("input[multiple]")
        .setInputFiles(["jobs.csv", "page.db"].slice(0, day + 1).map((name) => join(folder, name)));
      await see(page, "Open the report");
      await fromMenu(page, "History");
      await click(page, "button", "Add to the history");
      await see(page, /needs a name/);
      await page.getByLabel("System", { exact: true }).fill("PRD");
      await click(page, "button", "Add to the history");
      await see(page, /^Added to/);
      await see(page, day === 0 ? /never over an older history/ : /in place of the old one/);
      if (day === 0) await see(page, /Nothing can be compared yet/);
      copyFileSync(await download(page, "Save the history"), join(folder, "page.db"));
      await checkSaved(page, join(folder, "page.db"));
      await fromMenu(page, "Runs");
      await see(page, day === 0 ? "of 9,000 rows" : "of 20,000 rows");
      await page.getByText(/is only in this page/).waitFor({ state: "detached" });
      await page.close();
      assert.equal(
        String(execFileSync("sqlite3", [join(folder, "page.db"), "PRAGMA integrity_check"])),
        "ok\n",
      );
      assert.deepEqual(program("jobs", "page.db").metrics, program("jobs", "program.db").metrics);
    }
  });

  it("starts no other history while an addition is unsaved", async () => {
    const page = await open(browser);
    await upload(page, "jobs.csv", jobsCsv(["A"]));
    await see(page, "1 row");
    await fromMenu(page, "History");
    await page.getByLabel("System", { exact: true }).fill("PRD");
    await click(page, "button", "Add to the history");
    await see(page, /is only in this page/);
    await click(page, "link", "Start");
    await click(page, "button", "Remove basiscope-history.db");
    await see(page, "Drop your exports here");
    await upload(page, "other.csv", jobsCsv(["B", "C"]));
    await see(page, "2 rows");
    await fromMenu(page, "History");
    const button = page.getByRole("button", { name: "Add to the history" });
    assert.ok(await button.isDisabled());
    await checkSaved(page, await download(page, "Save the history"));
    await page.getByText(/is only in this page/).waitFor({ state: "detached" });
    assert.ok(await button.isEnabled());
    await page.close();
  });

  it(
    "starts no history beside one that came with a folder",
    { skip: isFirefox && "its driver cannot choose a folder" },
    async () => {
      const kept = join(folder, "kept");
      mkdirSync(kept);
      copyFileSync(firstHistory, join(kept, "old.db"));
      writeFileSync(join(kept, "jobs.csv"), jobsCsv(["A"]));
      const page = await open(browser);
      await page.locator("input[webkitdirectory]").setInputFiles(kept);
      await see(page, "1 row");
      await fromMenu(page, "History");
      await see(page, /old.db came with a folder/);
      assert.equal(await page.getByRole("button", { name: "Add to the history" }).count(), 0);
      await page.close();
    },
  );

  it("adds to a history of the first release", async () => {
    copyFileSync(firstHistory, join(folder, "old.db"));
    const page = await open(browser);
    await choose(page, "old.db");
    await see(page, "Open the report");
    await upload(page, "jobs.csv", jobsCsv(["A", "B"]));
    await see(page, "jobs.csv");
    await fromMenu(page, "History");
    await page.getByLabel("System", { exact: true }).fill("QAS");
    await click(page, "button", "Add to the history");
    copyFileSync(await download(page, "Save the history"), join(folder, "new.db"));
    await page.close();
    assert.equal(program("jobs", "new.db", "--system", "QAS").metrics["jobs.rows"], 2);
    assert.deepEqual(
      program("report", "new.db", "--system", "PRD").metrics,
      program("report", "old.db").metrics,
    );
  });

  it("cancels work that would not end, and goes on with the same files", async () => {
    const page = await open(browser);
    await upload(page, "jobs.csv", jobsCsv(["A", "B"]));
    await see(page, "2 rows");
    await go(page, `buffering/simulator?${new URLSearchParams({ file: endlessScenario })}`);
    await click(page, "button", "Cancel");
    await see(page, "You cancelled this.");
    await fromMenu(page, "Runs");
    await see(page, "2 min");
    await page.close();
  });

  for (const [fate, befall, skip] of [
    [
      "changed",
      (path) => appendFileSync(path, "B,2,F,20260301,000000,20260301,000100\n"),
      isFirefox && "it reads the file as it is by then",
    ],
    ["gone", rmSync, false],
  ]) {
    it(`names a file that has ${fate}, and works on without it`, { skip }, async () => {
      writeFileSync(join(folder, "changing.csv"), jobsCsv(["A"]));
      const page = await open(browser);
      await choose(page, "changing.csv");
      await see(page, "1 row");
      befall(join(folder, "changing.csv"));
      await upload(page, "other.csv", jobsCsv(["C", "D"]));
      await see(page, /changing.csv has been changed or moved/);
      await page.getByText("Open the report").waitFor({ state: "detached" });
      await click(page, "button", "Remove changing.csv");
      await see(page, "2 rows");
      await page.close();
    });
  }

  it("opens a history of every version", async () => {
    for (const name of ["version1.db", "version2.db", "version3.db"]) {
      copyFileSync(new URL(`../../tests/store/history/${name}`, import.meta.url), join(folder, name));
      const page = await open(browser);
      await choose(page, name);
      await see(page, program("report", name).verdict);
      await page.close();
    }
  });

  it("keeps the zone when all files are removed, and the config when a faulty one comes", async () => {
    const page = await open(browser);
    const zone = page.getByLabel("Time zone");
    const hold = '[[retention]]\nname = "audit"\narea = "jobs"\nmatch = ["A"]\nhold = true\n';
    await upload(page, "basiscope.toml", hold);
    await see(page, /is in use/);
    await upload(page, "faulty.toml", `${hold}minimum_dys = 1\n`);
    await see(page, /config stays as it was.*minimum_days/);
    await upload(page, "jobs.csv", jobsCsv(["A"]));
    await see(page, "Open the report");
    await zone.fill("Asia/Tokyo");
    await page.keyboard.press("Enter");
    await click(page, "button", "Remove all files, and start again");
    await see(page, "Drop your exports here");
    assert.equal(await zone.inputValue(), "Asia/Tokyo");
    await go(page, "settings");
    await see(page, /Name: audit/);
    await page.close();
  });

  it(
    "points to the program when memory runs out, and then works on",
    { skip: isFirefox && "its memory cannot be limited" },
    async (t) => {
      const small = await launchBrowser({ args: ["--js-flags=--wasm-max-mem-pages=1000"] });
      t.after(() => small.close());
      const page = await open(small);
      writeFileSync(
        join(folder, "large.csv"),
        jobsCsv(Array.from({ length: 600_000 }, (_, i) => `JOB_${i}`)),
      );
      await choose(page, "large.csv");
      await see(page, /too little memory.*basiscope program/);
      await click(page, "button", "Remove large.csv");
      await upload(page, "jobs.csv", jobsCsv(["A", "B"]));
      await see(page, "2 rows");
    },
  );
});
