// What the app keeps: no hold or setting may be lost, and nothing said about files may outlive them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { jobsCsv, serveWith } from "../../tests/program/support.mjs";
import { folderWith, forms, fromDisk, hold, newBrowser, started } from "./forms.mjs";
import {
  checkSaved,
  click,
  download,
  fromMenu,
  go,
  pageAddress,
  pdfText,
  sample,
  see,
  upload,
} from "./user.mjs";

const fixture = (path) => readFileSync(new URL(path, import.meta.url));
const savedConfig = async (page) => readFileSync(await download(page, "Save as a file"), "utf8");
const entry = (page, name) => page.locator(".entry", { hasText: `Name: ${name} ` });
const zoneOf = (page) => page.getByLabel("Time zone");
const gone = (page, text) => page.getByText(text).waitFor({ state: "detached" });

const idocsCsv = (first = 1) =>
  `DOCNUM,STATUS,MESTYP,CREDAT,CRETIM\n${first},53,ORDERS,20260101,100000\n${first + 1},51,INVOIC,20260301,100000\n`;
const saidSo = "The whole table: you have said so";

async function sayWhole(page) {
  await upload(page, "idocs.csv", idocsCsv());
  await see(page, "Perhaps not the whole table: nothing shows that it has all rows");
  await click(page, "button", /^This is the whole table/);
  await see(page, saidSo);
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

async function beginHold(page, name, match = "A") {
  await click(page, "button", "Add class");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Area", { exact: true }).selectOption("jobs");
  await page.getByLabel("Names that belong to it").fill(match);
  await page.getByLabel("Hold: remove nothing").selectOption("true");
}

async function apply(page) {
  await click(page, "button", "Apply");
  await page.getByRole("button", { name: "Apply" }).waitFor({ state: "detached" });
}

const addHold = (page, ...what) => beginHold(page, ...what).then(() => apply(page));

/** The page learns of no change elsewhere, unless it asks at the moment of its own. */
const deafen = (context) =>
  context.addInitScript(() => {
    window.setInterval = () => 0;
    addEventListener("focus", (event) => event.target === window && event.stopImmediatePropagation());
  });

/** Each gives two functions that open a tab. */
const pairs = {
  "two tabs of the page": async (t) => Array(2).fill(await fromDisk(t)),
  "two tabs of the served app": async (t) => Array(2).fill(await newBrowser(t, (await started(t)).address)),
  async "two browsers"(t) {
    const { address } = await started(t);
    return [await newBrowser(t, address, deafen), await newBrowser(t, address)];
  },
};

for (const [pair, start] of Object.entries(pairs)) {
  describe(`the config in ${pair}`, () => {
    /** The second has added the holds `names` before the first is opened. */
    async function open(t, ...names) {
      const [openOne, openOther] = await start(t);
      const other = await openOther("settings");
      for (const name of names) await addHold(other, name, name.toUpperCase());
      const one = await openOne("settings");
      for (const name of names) await entry(one, name).waitFor();
      return [one, other];
    }

    it("keeps a hold that was added while a form was open", async (t) => {
      const [one, other] = await open(t);
      await beginHold(one, "audit");
      await addHold(other, "tax", "B");
      await apply(one);
      assert.match(await savedConfig(other), /"tax"[^]*"audit"/);
    });

    it("changes only the typed fields of an entry that has moved and changed", async (t) => {
      const [one, other] = await open(t, "old", "audit", "tax");
      await click(entry(one, "audit"), "button", "Change");
      await one.getByLabel("Reason").fill("Court case");
      other.once("dialog", (dialog) => dialog.accept());
      await click(entry(other, "old"), "button", "Remove");
      await gone(other, /Name: old/);
      await click(entry(other, "audit"), "button", "Change");
      await other.getByLabel("Names that belong to it").fill("AUDIT, MORE");
      await apply(other);
      await apply(one);
      assert.match(await savedConfig(one), /^(?![^]*"old")[^]*"audit"[^]*"MORE"[^]*Court case[^]*"tax"/);
    });

    it("refuses a field that both have changed", async (t) => {
      const both = await open(t, "audit");
      for (const [i, page] of both.entries()) {
        await click(entry(page, "audit"), "button", "Change");
        await page.getByLabel("Names that belong to it").fill(`AUDIT, MORE${i}`);
      }
      await apply(both[1]);
      await click(both[0], "button", "Apply");
      await see(both[0], /has been set to “AUDIT, MORE1” elsewhere/);
      assert.match(await savedConfig(both[0]), /MORE1/);
    });

    it("refuses a text that was typed over an older config, and says so on the next page", async (t) => {
      const [one, other] = await open(t);
      await one.getByText("As text, with thresholds").click();
      await one.getByLabel("Config file").fill(hold("audit"));
      await addHold(other, "tax");
      await fromMenu(one, "Calculators");
      await see(one, /Your text is not in force/);
      assert.equal(await one.getByLabel("Your text").inputValue(), hold("audit"));
      assert.match(await savedConfig(other), /"tax"/);
    });
  });
}

describe("the served app", () => {
  it("puts a hold from another browser into the next document", async (t) => {
    const [openOne, openOther] = await pairs["two browsers"](t);
    const one = await openOne();
    await upload(one, "jobs.csv", jobsCsv(["A", "B"]));
    await see(one, "2 rows");
    await go(one, "plan?keep.jobs=30");
    await see(one, /Keeping 30 days/);
    await addHold(await openOther("settings"), "lawsuit");
    assert.match(await pdfText(one), /lawsuit/);
  });

  it("writes the file of --config, and leaves the user's own alone", async (t) => {
    const home = folderWith({ "basiscope/web-app.toml": hold("kept"), "given.toml": hold("given", "B") });
    const { address } = await started(
      t,
      serveWith({ XDG_CONFIG_HOME: home }, "--config", join(home, "given.toml")),
    );
    await addHold(await (await newBrowser(t, address))("settings"), "audit");
    const other = await (await newBrowser(t, address))("settings");
    assert.match(await savedConfig(other), /^(?![^]*"kept")[^]*"given"[^]*"audit"/);
    assert.equal(readFileSync(join(home, "basiscope/web-app.toml"), "utf8"), hold("kept"));
    assert.match(readFileSync(join(home, "given.toml"), "utf8"), /"given"[^]*"audit"/);
  });

  it("keeps a hold of another server, and one that cannot be written counts all the same", async (t) => {
    const home = folderWith({ "a file": "" });
    const open = async (place) =>
      (await newBrowser(t, (await started(t, serveWith({ XDG_CONFIG_HOME: place }))).address, deafen))(
        "settings",
      );
    const [one, other, homeless] = [await open(home), await open(home), await open(join(home, "a file"))];
    await addHold(other, "tax", "B");
    await addHold(one, "audit");
    assert.match(readFileSync(join(home, "basiscope/basiscope.toml"), "utf8"), /"tax"[^]*"audit"/);
    await addHold(homeless, "audit");
    await see(homeless, /not kept for the next start/);
    assert.match(await savedConfig(homeless), /"audit"/);
  });

  it("opens the kept config of the last release whole", async (t) => {
    const config = String(fixture("stored/web-app.toml"));
    const home = folderWith({ "basiscope/web-app.toml": config });
    const { address } = await started(t, serveWith({ XDG_CONFIG_HOME: home }));
    const page = await (await newBrowser(t, address))("settings");
    assert.equal(await savedConfig(page), config);
    await addHold(page, "new");
    const kept = readFileSync(join(home, "basiscope/web-app.toml"), "utf8");
    assert.match(kept, /"new"/);
    assert.equal(kept.replace(/\[\[retention]]\nname = "new"[^]*?\n\n/, ""), config);
  });

  it("opens a kept config that has a fault, so that it can be corrected", async (t) => {
    const home = folderWith({ "basiscope/web-app.toml": "[[retention]]\nnam = 'audit'\n" });
    const { address } = await started(t, serveWith({ XDG_CONFIG_HOME: home }));
    await see(await (await newBrowser(t, address))("settings"), /Did you mean name/);
  });
});

describe("the page from the disk", () => {
  async function beginAddition(page, zone) {
    await upload(page, "jobs.csv", jobsCsv(["A"]));
    await see(page, "1 row");
    if (zone) await enter(zoneOf(page), zone);
    await fromMenu(page, "History");
    await page.getByLabel("System", { exact: true }).fill("DEM");
    await click(page, "button", "Add to the history");
  }

  it(
    "takes no file while it adds to a history, and says on any page that this has failed",
    { skip: pageAddress && "it holds up the stand-in for the engine" },
    async (t) => {
      const page = await (await fromDisk(t))();
      await page.evaluate(() => {
        const ask = window.askProgram;
        const held = new Promise((resolve) => (window.breakDown = resolve));
        window.askProgram = (...asked) => (asked[2].kind === "history" ? held : ask(...asked));
      });
      await beginAddition(page);
      await click(page, "link", "Start");
      await see(page, "The exports are being added to the history");
      assert.equal(await page.locator("input[type=file]").count(), 0);
      const error = { label: "the disk is full.", label_without_place: "", file: "" };
      await page.evaluate((refusal) => window.breakDown({ refusal }), JSON.stringify({ error }));
      await see(page, "The addition to the history did not finish. The disk is full.");
      await see(page, "1 row");
    },
  );

  it("opens the storage of the last release whole", async (t) => {
    const stored = JSON.parse(fixture("stored/page.json"));
    const page = await (await fromDisk(t))();
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    await page.reload();
    const labels = [/^Time zone/, /^Date order/, /^Decimal mark/, /^Code page/];
    assert.deepEqual(await Promise.all(labels.map((label) => page.getByLabel(label).inputValue())), [
      "Asia/Tokyo",
      "dmy",
      "comma",
      "windows-1250",
    ]);
    await upload(page, "jobs.csv", jobsCsv(["A"]));
    await click(page, "link", "Open the report");
    for (const label of ["Hide names in downloads", "Without the appendix"])
      assert.ok(await page.getByLabel(label).isChecked());
    await go(page, "settings");
    assert.equal(await savedConfig(page), stored["basiscope.config"]);
    const now = await page.evaluate(() => localStorage["basiscope.settings.1"]);
    assert.deepEqual(JSON.parse(now), JSON.parse(stored["basiscope.settings.1"]));
  });

  it("keeps the zone that another tab has set, whatever else this one does", async (t) => {
    const open = await fromDisk(t);
    const [one, other] = [await open(), await open()];
    await enter(zoneOf(other), "Asia/Tokyo");
    await one.waitForFunction(() => localStorage["basiscope.settings.1"]?.includes("Tokyo"));
    await upload(one, "jobs.csv", jobsCsv(["A"]));
    await one.getByLabel("Date order").selectOption("dmy");
    await click(one, "button", "Remove all files, and start again");
    await sample(one);
    await see(one, "Synthetic sample");
    await one.reload();
    assert.deepEqual(
      [await zoneOf(one).inputValue(), await one.getByLabel("Date order").inputValue()],
      ["Asia/Tokyo", "dmy"],
    );
  });

  it("keeps a zone, and a hold that was set during an addition to the history", async (t) => {
    const page = await (await fromDisk(t))();
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const released = new Promise((resolve) => (window.release = resolve));
      Worker.prototype.postMessage = async function (message) {
        if (message.kind === "history") await ((window.isHeld = true), released);
        postMessage.call(this, message);
      };
    });
    await beginAddition(page, "Asia/Tokyo");
    await page.waitForFunction(() => window.isHeld);
    await go(page, "settings");
    await addHold(page, "audit");
    await go(page, "");
    await page.evaluate(() => window.release());
    await see(page, "The config now keeps DEM in the time zone Asia/Tokyo.");
    await page.getByRole("button", { name: "Remove basiscope-history.db" }).waitFor();
    await go(page, "settings");
    assert.match(await savedConfig(page), /Tokyo[^]*"audit"/);
  });

  it("stores no word that a table is whole, and passes it on to the history", async (t) => {
    const page = await (await fromDisk(t))();
    await sayWhole(page);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /EDIDC/);
    await fromMenu(page, "History");
    await page.getByLabel("System", { exact: true }).fill("DEM");
    await click(page, "button", "Add to the history");
    const words = ["idocs", await download(page, "Save the history"), "--format", "json"];
    assert.equal(JSON.parse(execFileSync(process.env.BASISCOPE, words)).inputs[0].coverage, "whole");
  });

  it("counts a history as saved only when it has read the saved file", async (t) => {
    const page = await (await fromDisk(t))();
    await beginAddition(page);
    const saved = await download(page, "Save the history");
    const damaged = join(folderWith({}), "damaged.db");
    writeFileSync(damaged, readFileSync(saved).fill(7, 5000, 5001));
    await checkSaved(page, damaged);
    await see(page, /damaged.db is not the history/);
    await see(page, /is only in this page/);
    assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
    await checkSaved(page, saved);
    await gone(page, /is only in this page/);
  });

  it("works on with a config that the browser will not store, and says so", async (t) => {
    const forbid = (context) =>
      context.addInitScript(() =>
        Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }),
      );
    const page = await (await fromDisk(t, forbid))("settings");
    await addHold(page, "audit");
    await addHold(page, "tax", "B");
    await see(page, /not kept for the next start/);
    assert.match(await savedConfig(page), /"audit"[^]*"tax"/);
  });
});

for (const [form, start] of Object.entries(forms)) {
  describe(`what is said about the files of ${form}`, () => {
    const choice = "System of the history";

    it("has a system only while its history is there", async (t) => {
      const page = await (await start(t))();
      await upload(page, "old.db", fixture("../../tests/store/history/version1.db"));
      await see(page, "Open the report");
      await go(page, "?system=PRD");
      await see(page, choice);
      await upload(page, "jobs.csv", jobsCsv(["A"]));
      await see(page, "jobs.csv");
      assert.equal(await page.getByLabel(choice).inputValue(), "PRD");
      await click(page, "button", "Remove old.db");
      await gone(page, choice);
      await go(page, "report?system=DEM");
      await page.waitForURL(/report$/);
      await go(page, "");
      await see(page, "1 row");
      await gone(page, choice);
    });

    it("does not take a list that comes later for the whole table", async (t) => {
      const page = await (await start(t))();
      await upload(page, "jobs.csv", jobsCsv(["A"]));
      await click(page, "button", /^This is the whole table/);
      await see(page, saidSo);
      await upload(
        page,
        "list.csv",
        "Job Name,Status,Start date,Start time,Duration(sec.)\nB,Finished,2026-03-01,10:00:00,5\n",
      );
      await see(page, "SM37");
      await page
        .getByRole("button", { name: /^These 2 files are the whole table/ })
        .first()
        .waitFor();
    });

    it("words its reports and downloads in the chosen language, also for the sample", async (t) => {
      const page = await (await start(t))();
      await upload(page, "idocs.csv", idocsCsv());
      await page.getByLabel("Language of reports").selectOption("Deutsch");
      await click(page, "button", "Remove all files, and start again");
      await sample(page);
      await click(page, "link", "Open the report");
      await see(page, "Daten und Annahmen");
      assert.match(await pdfText(page), /Sprachmodell/);
    });

    it("takes a table for whole only while it has the same files", async (t) => {
      const page = await (await start(t))();
      await sayWhole(page);
      await upload(page, "top.csv", "TABLE_NAME,DISK_GB\nKONV,20.00\n");
      await see(page, "Table sizes");
      await see(page, saidSo);
      await click(page, "button", "Remove top.csv");
      await gone(page, "Table sizes");
      await click(page, "button", /^Take that back/);
      await click(page, "button", /^This is the whole table/);
      await see(page, saidSo);
      await upload(page, "more.csv", idocsCsv(10));
      await click(page, "button", /^These 2 files are the whole table/);
      await see(page, saidSo);
      await click(page, "button", "Remove all files, and start again");
      await upload(page, "idocs.csv", idocsCsv());
      await see(page, "Perhaps not the whole table");
    });
  });
}
