import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import axe from "axe-core";
import { endlessScenario, jobsCsv, serve, serveWith } from "../../tests/program/support.mjs";
import { isFirefox, launchBrowser } from "./browser.mjs";
import {
  click,
  download,
  folder,
  fromMenu,
  go,
  pageAddress,
  pdfText,
  sample,
  see,
  settled,
  upload,
} from "./user.mjs";

describe("the web app", () => {
  let browser, server;
  before(async () => {
    browser = await launchBrowser();
    server = await serve();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  /** Runs `work` on a new user's page, and fails on a script error, a breach of the policy or a request to elsewhere. */
  const visit =
    (place, work, context = {}) =>
    async () => {
      const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...context });
      page.setDefaultTimeout(60_000);
      const trouble = [];
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on(
        "console",
        (message) =>
          message.type() === "error" && !/status of 4/.test(message.text()) && trouble.push(message.text()),
      );
      page.on(
        "request",
        (request) =>
          request.url().startsWith("blob:") ||
          request.url().includes(pageAddress?.pathname ?? server.address.host) ||
          trouble.push(request.url()),
      );
      await page.goto(`${pageAddress ?? server.address}#/${place}`);
      await work(page);
      assert.deepEqual(trouble, []);
      await page.close();
    };
  const needsServer = { skip: pageAddress && "page.test.mjs has its counterpart" };
  const needsFolder = { skip: isFirefox && "its driver cannot choose a folder" };

  it(
    "goes from an upload to a finding, its job and a download, with markup as text",
    visit("", async (page) => {
      const name = "<img src=x onerror=a()>&amp;#?";
      await upload(page, "<b>jobs.csv", jobsCsv([name, name, name], "A") + "BROKEN,9,F,20269999,000000,,\n");
      await see(page, "3 rows, 1 rejected");
      await see(page, /line 5.*not a date/);
      await see(page, "Which tables should be buffered?");
      assert.match(
        readFileSync(await download(page, "Download the ABAP report"), "utf8"),
        /^REPORT zbasiscope/,
      );
      await click(page, "link", "Open the report");
      assert.equal(await page.textContent(".actions code"), name);
      await click(page, "link", "Open the job and its runs");
      await page.getByRole("heading", { name, level: 1 }).waitFor();
      await page.getByRole("link", { name: "2026-03-01 00:02:00" }).waitFor();
      assert.ok((await pdfText(page)).includes(name));
      assert.equal(await page.locator("img, b").count(), 0);
    }),
  );

  it(
    "goes from one size list to a family, its causes and its plan",
    visit("", async (page) => {
      await upload(page, "top.csv", "TABLE_NAME,DISK_GB\nBDCP2,80.00\nKONV,20.00\n");
      await see(page, "Table sizes");
      await fromMenu(page, "Database");
      await page.getByRole("img", { name: /Where the space is/ }).click({ position: { x: 100, y: 200 } });
      await see(page, "To learn what could go, add this");
      await go(page, "");
      await upload(
        page,
        "count.csv",
        "MESTYPE,PROCESS,CRETIME,COUNT\nMATMAS,X,20250101,30000\nDEBMAS,X,20260301,10000\n",
      );
      await see(page, "Change pointers");
      await fromMenu(page, "Database");
      await click(page, "link", "Change pointers");
      await see(page, "MATMAS");
      await click(page, "link", "Plan its retention");
      await see(page, "60 GB");
    }),
  );

  it(
    "shows the morning check",
    visit("", async (page) => {
      await sample(page);
      await see(page, "Open the report");
      await fromMenu(page, "Morning");
      await see(page, "Z_LE_PACKING_LISTS, Z_LE_CARRIER_NOTICE");
      await see(page, "No finding, and why");
      await click(page, "link", "Z_MM_STOCK_SYNC");
      await click(page, "link", "Why it ended when it did");
      await see(page, "This run beside a usual one");
    }),
  );

  it(
    "takes a folder, lets unknown columns be mapped, and knows them the next time",
    needsFolder,
    visit("", async (page) => {
      mkdirSync(join(folder, "exports"));
      writeFileSync(
        join(folder, "exports/travaux.csv"),
        jobsCsv(["A", "B"]).replace(/.*/, "Nom,Compte,Etat,Jour,Heure,Jour,Heure"),
      );
      await page.locator("input[webkitdirectory]").setInputFiles(join(folder, "exports"));
      await click(page, "button", "Map columns of exports/travaux.csv");
      await page.getByLabel("Which table is this file?").selectOption("TBTCO");
      const fields = {
        JOBNAME: "Nom",
        JOBCOUNT: "Compte",
        STATUS: "Etat",
        STRTDATE: "Jour",
        STRTTIME: "Heure",
        ENDDATE: "Jour#2",
        ENDTIME: "Heure#2",
      };
      for (const [field, heading] of Object.entries(fields))
        await page.getByLabel(new RegExp(`^${field}\\b`)).selectOption(heading);
      await click(page, "button", "Use these columns");
      await see(page, "2 rows");
      assert.equal(await page.locator(":focus").textContent(), "Map columns");
      if (!pageAddress) await page.reload();
      await fromMenu(page, "Runs");
      await see(page, "2 min");

      await go(page, "");
      writeFileSync(
        join(folder, "demain.csv"),
        jobsCsv(["C", "D", "E"]).replace(/.*/, "Nom,Compte,Etat,Jour,Heure,Jour,Heure"),
      );
      await page
        .locator("input[type=file]:not([webkitdirectory])")
        .first()
        .setInputFiles(join(folder, "demain.csv"));
      await see(page, "3 rows");
      await go(page, "settings");
      assert.match(await page.locator("textarea").inputValue(), /\[\[layout]]\ntable = "TBTCO"/);
    }),
  );

  it(
    "pages through runs, and opens the timeline around a late start",
    visit("runs", async (page) => {
      await sample(page);
      await click(page, "button", "Next");
      await see(page, /^\s*PreviousNext26 to 50 of/);
      await page.getByRole("searchbox").fill("dunning");
      await page.waitForFunction(() =>
        [...document.querySelectorAll("td:first-child")].every((cell) => cell.textContent === "Z_FI_DUNNING"),
      );
      await go(page, "report");
      const tabs = page.getByRole("navigation", { name: "Sections" }).getByRole("link");
      await click(page, "link", "Background jobs");
      assert.deepEqual(await tabs.allTextContents(), [
        "Summary",
        "Background jobs",
        "Interfaces",
        "Data volume",
        "Clean-up",
        "Buffering",
        "Data and assumptions",
      ]);
      await click(page, "link", "Work processes");
      await page
        .locator(".card", { hasText: "Late starts, longest first" })
        .locator("td:nth-child(2) a")
        .first()
        .click();
      await page.waitForSelector('[aria-label^="Chart: Timeline"] canvas');
      await see(page, "No free background process");
    }),
  );

  it(
    "calculates by keyboard, solves, compares, and reproduces from a link",
    visit("calc/pipo", async (page) => {
      const verdictOf = (...words) =>
        JSON.parse(execFileSync(process.env.BASISCOPE, ["calc", "pipo", ...words, "--format", "json"]))
          .verdict;
      await see(page, verdictOf());
      await page.getByRole("slider", { name: /^Retention/ }).focus();
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      await see(page, verdictOf("retention=2"));
      await page.waitForURL(/retention=2/);
      await page.reload();
      await see(page, verdictOf("retention=2"));
      await click(page, "button", "Compare");
      await page.getByLabel("Solve for").selectOption("retention");
      await page.getByLabel("Keeps to").fill("200GB");
      await see(page, "solved");
      await page.getByRole("columnheader", { name: "Baseline" }).waitFor();
      const field = page.getByRole("textbox", { name: /^Retention/ });
      // The field follows the answer a moment later.
      for (let i = 0; i < 100 && (await field.inputValue()) === "2"; i++) await page.waitForTimeout(50);
      const solved = await field.inputValue();
      assert.match(
        readFileSync(await download(page, "Save"), "utf8"),
        new RegExp(`"retention" = "${solved}`),
      );
      await page.getByLabel("Keeps to").fill(">=0");
      await see(page, "any value");
      await page.getByRole("textbox", { name: "Average payload" }).fill("much");
      assert.match(await page.getByRole("alert").textContent(), /^“Average payload” cannot/);
      assert.equal(await page.locator(".verdict").count(), 0);

      await go(page, "calc/pipo?msgs=7&payload=10..80");
      await page.getByLabel("Segments").fill("orders.msgs=20k rest.msgs=5k rest.payload=1MB");
      await page.keyboard.press("Enter");
      const verdict = verdictOf("payload=10..80", "orders.msgs=20k", "rest.msgs=5k", "rest.payload=1MB");
      await see(page, verdict);
      const volume = page.getByRole("textbox", { name: "Messages a day sum of the segments" });
      assert.equal(await volume.inputValue(), "25,000");
      const buffer = readFileSync(await download(page, "Save"));
      await go(page, "calc/jobs");
      await see(page, "Spool takes");
      await page
        .locator("input[type=file]")
        .setInputFiles({ name: "saved.toml", mimeType: "text/plain", buffer });
      await see(page, verdict);
    }),
  );

  it(
    "fills a calculator from the data",
    visit("", async (page) => {
      await sample(page);
      await see(page, "Open the report");
      await go(page, "calc/jobs");
      await click(page, "button", "Fill from my data");
      await see(page, "measured");
      await page.waitForURL(/\?jobs=\d/);
      const text = await pdfText(page);
      assert.match(text, /measured inputs are averages/);
      assert.match(text, /The chosen value is/);
      const badges = await page.locator(".form .state").count();
      await see(page, `Measured ${badges} of the inputs`);
      await click(page, "link", "Reset");
      await page.getByText(/^Measured \d/).waitFor({ state: "detached" });

      // Errors that need a person are those not fit for bulk: 80 % of all, against 20 %.
      const errorsAt = async (share) => {
        await go(page, "calc/idoc-backlog");
        await page.getByRole("textbox", { name: /^Fit for bulk/ }).fill(share);
        await click(page, "button", "Fill from my data");
        return Number(await page.getByRole("textbox", { name: "New errors a day measured" }).inputValue());
      };
      const usual = await errorsAt("80");
      await page.getByRole("textbox", { name: /^Fit for bulk/ }).fill("50");
      await page.getByRole("textbox", { name: "New errors a day", exact: true }).waitFor();
      assert.ok(Math.abs((await errorsAt("20")) / usual - 4) < 0.05);
    }),
  );

  it(
    "replays the night with a moved job or more processes",
    visit("schedule", async (page) => {
      await sample(page);
      await see(page, /the replay matches what happened/);
      await page.getByRole("slider", { name: "Start of Z_PP_MRP_RUN" }).fill(String(22 * 60));
      await see(page, /With Z_PP_MRP_RUN at 22:00, /);
      await click(page, "button", "Put Z_PP_MRP_RUN back");
      await page.getByRole("slider", { name: /More processes/ }).fill("2");
      await see(page, /With 2 more processes on each instance, no run starts late/);
      await click(page, "link", "Calendar");
      await see(page, /runs are expected/);
      assert.match(readFileSync(await download(page, "Calendar file"), "utf8"), /SUMMARY:Z_PP_MRP_RUN/);
    }),
  );

  it(
    "plans with a slider",
    visit("plan", async (page) => {
      await sample(page);
      const card = page.locator(".card", { has: page.getByRole("heading", { name: "IDocs", exact: true }) });
      await card.getByRole("slider").fill("30");
      const { id } = await server.json("POST", "/workspaces", { sample: true });
      const { metrics } = await server.json("POST", "/commands/plan", {
        workspace: id,
        options: { keep: "idocs=30", tz: "Europe/Berlin" },
      });
      await see(card, metrics["plan.idocs.removable_rows"].toLocaleString("en-US"));
      await see(page, /Keeping 30 days removes/);
      assert.doesNotMatch(page.url(), /keep\.jobs/);
      assert.match(await pdfText(page), /of the sample system/);

      await click(page, "link", "Reset");
      await see(page, "The retentions are only examples");
      const slider = card.getByRole("slider");
      await slider.scrollIntoViewIfNeeded();
      const { x, y, width } = await slider.boundingBox();
      await page.mouse.move(x + width / 2, y + 12);
      await page.mouse.down();
      for (const share of [0.99, 0.2, 0]) {
        await page.mouse.move(x + width * share, y + 12);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await settled(page);
        await page.evaluate(
          () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
        assert.ok(Math.abs((await slider.boundingBox()).y - y) <= 1, `the slider has moved at ${share}`);
      }
    }),
  );

  it(
    "cancels a download, also from another page",
    visit(`buffering/simulator?${new URLSearchParams({ file: endlessScenario })}`, async (page) => {
      await click(page, "button", "PDF");
      await fromMenu(page, "Calculators");
      await see(page, "Making the .pdf file");
      await click(page.locator(".work"), "button", "Cancel");
      await see(page, "Spool takes");
      await settled(page);
      assert.match(await pdfText(page), /Batch jobs and spool/);
    }),
  );

  it(
    "shares its settings with another tab",
    needsServer,
    visit("plan", async (page) => {
      await sample(page);
      await see(page, /As of .* Europe\/Berlin/);
      const [other] = await Promise.all([
        page.waitForEvent("popup"),
        page.evaluate(() => void window.open(location.href.split("#")[0])),
      ]);
      await other.getByLabel("Time zone").fill("Asia/Tokyo");
      await other.keyboard.press("Enter");
      await see(page, /As of .* Asia\/Tokyo/);
    }),
  );

  it(
    "advises on buffering, a new table, a statement and a simulation",
    visit("buffering", async (page) => {
      await sample(page);
      await click(page, "link", "ZSD_CARRIER");
      await see(page, "Buffering of ZSD_CARRIER");
      assert.doesNotMatch(await page.textContent(".verdict"), /Nothing matches/);
      await click(page, "link", "Simulate this table");
      await see(page, /ZSD_CARRIER takes least time with full/);
      await click(page, "link", "A new table");
      await see(page, /^Buffer it: full/);
      await page.getByRole("textbox", { name: "Changes", exact: true }).fill("90000");
      await see(page, /^Do not buffer it/);
      await page.getByRole("textbox", { name: "Rows", exact: true }).fill("many");
      assert.match(await page.getByRole("alert").textContent(), /^“Rows” must be a number/);
      await click(page, "link", "A statement");
      await page.getByLabel("ABAP source").fill("SELECT MAX( amount ) FROM zfi_limit INTO x.");
      await see(page, "Your text:1: It has an aggregate.");
      await page.getByLabel("Key fields").fill("MANDT, CURRENCY");
      await page.getByLabel("ABAP source").fill("12 SELECT SINGLE * FROM zrates INTO x WHERE currency = c.");
      await see(page.locator("tr", { hasText: "Your text:12" }), "single records");
      await page.getByLabel("ABAP source").fill("WRITE: / a, b.");
      await see(page, "No statement was found");
      await click(page, "link", "Simulator");
      await click(page, "button", "Back to the form");
      await page.getByRole("textbox", { name: "Reads that bypass", exact: true }).fill("2%");
      await page.getByRole("textbox", { name: "Skew", exact: true }).fill(".5");
      await settled(page);
      await page.waitForSelector('[aria-label^="Chart: States of ZTABLE"] canvas');
    }),
  );

  it(
    "keeps a dragged retention beside a budget, and the inputs of every page",
    visit("plan", async (page) => {
      await sample(page);
      await page.getByRole("textbox", { name: "Keep IDocs for" }).fill("3650");
      await page.getByLabel("Fit a budget").fill("400GB");
      await page.keyboard.press("Enter");
      await click(page, "link", "Buffering");
      await click(page, "link", "Simulator");
      await page.getByRole("textbox", { name: "Reads", exact: true }).fill("1,000");
      await see(page, /of 9\d\d,\d\d\d reads|of 89\d,\d\d\d reads/);
      await click(page, "link", "A new table");
      await click(page, "link", "Simulator");
      assert.equal(await page.getByRole("textbox", { name: "Reads", exact: true }).inputValue(), "1,000");
      await fromMenu(page, "Plan");
      assert.match(page.url(), /keep.idocs=3650&budget=400GB/);
      assert.doesNotMatch(await pdfText(page), /RSEXARCA/);
    }),
  );

  const invoices = (name) => `[[retention]]\nname = "${name}"\narea = "idocs"\nmatch = "INVOIC"\n`;
  const keepBox = (page, name) => page.getByRole("textbox", { name: `Keep ${name} for`, exact: true });
  async function setConfig(page, text) {
    await click(page, "link", "Config");
    await page
      .locator("details", { has: page.getByLabel("Config file") })
      .evaluate((box) => (box.open = true));
    await page.getByLabel("Config file").fill(text);
    await page.keyboard.press("Tab");
    await settled(page);
    await fromMenu(page, "Plan");
  }

  it(
    "keeps the retentions and the budget on the way through the Database page",
    visit("plan", async (page) => {
      await sample(page);
      await keepBox(page, "IDocs").fill("1,000");
      await page.getByLabel("Fit a budget").fill("86%");
      await page.keyboard.press("Enter");
      await see(page, /used memory falls from 88 % to 86 % of/);
      await fromMenu(page, "Database");
      await click(page, "link", "Change pointers");
      await click(page, "link", "Plan its retention");
      await see(page, /used memory falls from 88 % to 86 % of/);
      assert.equal(await keepBox(page, "IDocs").inputValue(), "1,000");
      assert.equal(await page.getByLabel("Fit a budget").inputValue(), "86%");
    }),
  );

  it(
    "shows the budget's largest cut first",
    visit("plan?keep.idocs=170", async (page) => {
      await sample(page);
      const first = page.locator(".card", { has: page.getByRole("slider") }).first();
      await see(first, "IDocs");
      await page.getByLabel("Fit a budget").fill("85%");
      await page.keyboard.press("Enter");
      await see(first, "Change pointers");
    }),
  );

  it(
    "moves all others without the invoices, and goes on when their class is renamed",
    visit("plan", async (page) => {
      await sample(page);
      await see(page, "Synthetic sample");
      await setConfig(page, invoices("invoices"));
      await keepBox(page, "IDocs: all others").fill("30");
      await see(page, /Keeping 30 days removes/);
      assert.equal(await keepBox(page, "IDocs: invoices").inputValue(), "");
      await keepBox(page, "IDocs: invoices").fill("120");
      await see(page, /Keeping 120 days removes/);
      await setConfig(page, invoices("bills"));
      await see(page, /left out, since their class or its export is no longer there: invoices \(120\)/);
      await see(page, /Keeping 30 days removes/);
      assert.equal(await keepBox(page, "IDocs: bills").inputValue(), "");
      assert.equal(await page.getByRole("alert").count(), 0);
    }),
  );

  it(
    "leaves out a retention whose export is gone",
    visit("", async (page) => {
      await upload(
        page,
        "count.csv",
        "MESTYPE,PROCESS,CRETIME,COUNT\nMATMAS,X,20250101,30\nDEBMAS,X,20260301,10\n",
      );
      await see(page, "Change pointers");
      await go(page, "plan?keep.idocs=90&keep.change_pointers=30");
      await see(page, /no longer there: idocs \(90\)/);
      await see(page, "Keeping 30 days removes 30 rows");
      await click(page, "link", "Make a change request");
      await see(page, "We ask to remove 30 rows");
    }),
  );

  it("keeps a name with a comma whole when its class is changed", needsServer, async () => {
    const own = await serveWith({ XDG_CONFIG_HOME: join(folder, "comma") });
    const page = await browser.newPage();
    try {
      const text = '[[retention]]\nname = "held"\narea = "jobs"\nmatch = ["Z_A, B"]\nhold = true\n';
      await own.json("PUT", "/config", { text });
      await page.goto(`${own.address}#/settings`);
      await page
        .getByRole("button", { name: /^Change/ })
        .first()
        .click();
      await page.getByLabel("Names that belong to it").fill("Z_A, B, Z_C");
      await click(page, "button", "Apply");
      await see(page, /Z_A, B, Z_C/);
      assert.match(readFileSync(await download(page, "Save as a file"), "utf8"), /"Z_A, B", "Z_C"/);
    } finally {
      await page.close();
      await own.stop();
    }
  });

  it("keeps a config from its forms across a restart, and saves it as a file", needsServer, async () => {
    for (const start of ["first", "second"]) {
      const own = await serveWith({ XDG_CONFIG_HOME: folder });
      const page = await browser.newPage();
      try {
        await page.goto(`${own.address}#/settings`);
        if (start === "first") {
          await click(page, "button", "Add class");
          await page.getByLabel("Name", { exact: true }).fill("invoices");
          await click(page, "button", "Apply");
          await see(page, /needs “Name”, “Area” and “Names that belong to it”/);
          await page.getByLabel("Area", { exact: true }).selectOption("idocs");
          await page.getByLabel("Names that belong to it").fill("INVOIC*, GSVERF");
          await page.getByLabel("Minimum days").fill("10y");
          await click(page, "button", "Apply");
        }
        await see(page, /Name: invoices · Area: IDocs .* Minimum days: 10y/);
        assert.match(
          readFileSync(await download(page, "Save as a file"), "utf8"),
          /\[\[retention\]\][^]*"GSVERF"/,
        );
      } finally {
        await page.close();
        await own.stop();
      }
    }
  });

  it(
    "follows a link that is clicked just as the address takes an input",
    visit("buffering/statement", async (page) => {
      await page
        .getByRole("textbox")
        .first()
        .evaluate(async (field) => {
          field.value = "SELECT SINGLE * FROM zrates INTO x.";
          for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
          for (const began = performance.now(); performance.now() < began + 300;);
          location.hash = "#/settings";
        });
      await see(page, "Save as a file");
    }),
  );

  it(
    "follows a change of the address in its first frame",
    visit("calc", async (page) => {
      await page.addInitScript(() => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector("h1")) return;
          observer.disconnect();
          location.hash = "#/settings";
        });
        observer.observe(document, { childList: true, subtree: true });
      });
      await page.reload();
      await see(page, "Save as a file");
    }),
  );

  it(
    "opens a finding that a filter hides, and accepts it",
    visit("report", async (page) => {
      await sample(page);
      await page.getByLabel("Filter findings").fill("no such thing");
      await page.locator(".actions a", { hasText: "Z_EDI_ORDERS_IN" }).click();
      await click(
        page.locator(".finding[open]", { hasText: "Z_EDI_ORDERS_IN" }),
        "link",
        "Accept this finding",
      );
      await page.getByLabel("Reason").fill("Known to the EDI team");
      await click(page, "button", "Apply");
      await see(page, /Finding: Job is failing · Subject: Z_EDI_ORDERS_IN/);
      await fromMenu(page, "Report");
      await see(page, "Accepted in the config, and not rated");
    }),
  );

  it(
    "leaves out a history in a folder, and words errors for the page",
    needsFolder,
    visit("", async (page) => {
      await upload(page, "export.csv", jobsCsv(["A"]));
      await see(page, "1 row");
      await upload(page, "more.csv", jobsCsv(["B", "C"]));
      await see(page, "2 rows");
      mkdirSync(join(folder, "more"));
      writeFileSync(
        join(folder, "more/h.db"),
        readFileSync(new URL("../../tests/store/history/version1.db", import.meta.url)),
      );
      await page.locator("input[webkitdirectory]").setInputFiles(join(folder, "more"));
      await see(page, /add that file by itself/);
      await fromMenu(page, "Runs");
      await page.locator("tbody tr").first().waitFor();
      assert.equal(await page.locator("tbody tr").count(), 3);
      await go(page, "");
      await page.getByLabel("As-of time").fill("soon");
      await page.keyboard.press("Enter");
      assert.match(await page.getByRole("alert").textContent(), /^The setting “As-of time”/);
    }),
  );

  it(
    "downloads just the runs that a search shows, and the timeline as a timeline",
    visit("runs", async (page) => {
      await sample(page);
      await page.getByRole("searchbox").fill("CONVT_NO_NUMBER");
      await see(page, /1 to 25 of \d\d rows/);
      await fromMenu(page, "Runs");
      assert.doesNotMatch(await pdfText(page), /finished/);
      await go(page, "runs");
      await see(page, /1 to 25 of 12,080 rows/);
      await go(page, "timeline?since=2026-03-12T01:00&until=2026-03-12T04:00");
      await page.waitForSelector("canvas");
      assert.match(await pdfText(page), /^DEM: Timeline[^]*Yellow runs started late/);
    }),
  );

  it(
    "reaches the verdicts of all statements",
    visit("buffering/statement", async (page) => {
      const source = Array.from({ length: 250 }, (_, i) => `SELECT SINGLE * FROM zrates INTO x${i}.`);
      await go(
        page,
        `buffering/statement?${new URLSearchParams({ source: [...source, "SELECT SINGLE * FROM zlast INTO y."].join("\n") })}`,
      );
      await see(page, /of 251 rows/);
      await page
        .getByRole("searchbox", { name: /^Search/ })
        .last()
        .fill("zlast");
      await see(page, "Your text:251");
    }),
  );

  const places = [
    "",
    "report",
    "report/jobs?job=Z_EDI_ORDERS_IN",
    "report/idocs?status=error",
    "runs",
    "timeline?since=2026-03-12T01:00&until=2026-03-12T04:00",
    "schedule",
    "schedule/window",
    "plan",
    "plan/request?keep.idocs=90",
    "calc/jobs",
    "buffering",
    "buffering/design",
    "buffering/statement",
    "buffering/simulator",
    "history",
    "landscape",
    "settings",
  ];

  /** Calls `look` on the empty start and report, and then on every page of the sample system. */
  async function onEveryPage(page, look) {
    for (const [i, place] of ["", "report", ...places].entries()) {
      if (i === 2) await sample(page).then(() => see(page, "Synthetic sample"));
      await go(page, place);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await settled(page);
      assert.equal(await page.getByRole("alert").count(), 0, place);
      await look(place, i >= 2);
    }
  }

  it(
    "reads a history, and shows what has changed",
    visit("history", async (page) => {
      await see(page, "No history yet");
      await go(page, "");
      await upload(
        page,
        "history.db",
        readFileSync(new URL("../../tests/store/history/version1.db", import.meta.url)),
      );
      await see(page, "Open the report");
      await fromMenu(page, "History");
      await see(page, /The plan promised 300 rows.* Of the 300 rows promised for idocs, 200 are gone/);
      assert.match(await pdfText(page), /Changes in PRD/);
      await fromMenu(page, "Landscape");
      await see(page, "What clean-up has really freed");
      assert.match(await pdfText(page), /System landscape/);
      await click(page, "link", "PRD");
      await see(page, "What has changed");
    }),
  );

  it(
    "downloads every page as PDF, Excel and Word",
    visit("", (page) =>
      onEveryPage(page, async (place, hasFiles) => {
        if (!hasFiles || ["history", "landscape", "settings"].includes(place)) return;
        for (const [label, mark] of Object.entries({
          PDF: "%PDF",
          Excel: "xl/workbook.xml",
          Word: "word/document.xml",
        }))
          assert.ok(readFileSync(await download(page, label)).includes(mark), `${label} of ${place}`);
      }),
    ),
  );

  for (const [colorScheme, width] of [
    ["light", 1360],
    ["dark", 390],
  ]) {
    it(
      `has no serious accessibility fault in ${colorScheme}, and fits ${width} pixels`,
      visit(
        "",
        async (page) => {
          await page.evaluate(axe.source);
          await onEveryPage(page, async (place) => {
            const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
            const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
            assert.deepEqual(
              serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
              [],
              place,
            );
            assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, place);
          });
        },
        { colorScheme, viewport: { width, height: 900 } },
      ),
    );
  }
});
