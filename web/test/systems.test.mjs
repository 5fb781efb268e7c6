// The app with several systems: its config file, their zones, and a history that it serves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { jobsCsv, serve } from "../../tests/program/support.mjs";
import { folderWith, forms, newBrowser, started } from "./forms.mjs";
import { click, download, drop, go, see, settled, upload } from "./user.mjs";

/** Its servers name the system. Z_BAD has failed five times. */
const jobsOf = (system, more = []) =>
  jobsCsv([...Array(5).fill("Z_BAD"), ...more], "A").replace(/\n/g, (_, at, text) =>
    at === text.indexOf("\n") ? ",REAXSERVER\n" : `,app_${system}_00\n`,
  );

const zoneOf = (page) => page.getByLabel("Time zone");
const startAgain = (page) => click(page, "button", "Remove all files, and start again");

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

async function savedConfig(page) {
  await go(page, "settings");
  return readFileSync(await download(page, "Save as a file"), "utf8");
}

/** Serves with this config. `file` gives its text on the disk. */
async function withConfig(t, text, place, ...words) {
  const path = join(folderWith({ "my.toml": text }), "my.toml");
  const server = await started(t, serve("--config", path, ...words));
  const page = await (await newBrowser(t, server.address))(place);
  return { page, path, server, file: () => readFileSync(path, "utf8") };
}

describe("the config file of the served app", () => {
  it("takes an acceptance for the system at hand, keeps its comments, and is named", async (t) => {
    const before = '# Ours\n[[job]]\nmatch = "Z_*" # all custom jobs\nowner = "Basis"\n';
    const { page, path, file } = await withConfig(t, before);
    await upload(page, "jobs.csv", jobsOf("S4P"));
    await click(page, "link", "Open the report");
    await page
      .locator("summary", { hasText: "Z_BAD" })
      .first()
      .evaluate((head) => (head.parentElement.open = true));
    await click(page, "link", "Accept this finding");
    await click(page, "button", "Apply");
    await see(page, /Subject: Z_BAD · Only for these systems: S4P/);
    assert.ok(file().startsWith(before));
    const failing = (system) => {
      const words = [
        "jobs",
        folderWith({ "jobs.csv": jobsOf(system) }),
        "--config",
        path,
        "--format",
        "json",
      ];
      return JSON.parse(execFileSync(process.env.BASISCOPE, words)).findings.filter(
        ({ rule }) => rule === "job.failing",
      ).length;
    };
    assert.deepEqual([failing("S4P"), failing("BWP")], [0, 1]);
    await go(page, "report");
    await click(page, "link", "Data and assumptions");
    await see(page, `The config is ${path}.`);
  });

  it("takes no text and no form with a fault, and names the field by its label", async (t) => {
    const { page, server, file } = await withConfig(t, "# Ours\n", "settings");
    await page.getByText("As text, with thresholds").click();
    await page.getByLabel("Config file").fill("[[retention]]\nnam = 'x'");
    await click(page, "button", "Add job");
    await see(page, /Your text is not in force.*Did you mean name/);
    await page.getByLabel("Job names").fill("A");
    await page.getByLabel("Factor at month end").fill("0");
    await click(page, "button", "Apply");
    await see(page, /^“Factor at month end” must be a number/);
    assert.equal((await server.send("PUT", "/config", { text: "nonsense = 1" })).status, 422);
    assert.equal(file(), "# Ours\n");
    assert.match(await page.getByLabel("Config file").inputValue(), /nam =/);
  });

  it("says that an entry is shadowed, or has run out", async (t) => {
    const { page } = await withConfig(t, '[[job]]\nmatch = "Z_*"\ndeadline = "06:00"\n', "settings");
    await click(page, "button", "Add job");
    await page.getByLabel("Job names").fill("Z_FI");
    await page.getByLabel("Deadline", { exact: true }).fill("05:00");
    await click(page, "button", "Apply");
    await see(page, /An earlier entry shadows that for Z_FI/);
    await click(page, "button", "Add finding");
    await page.getByLabel("Finding", { exact: true }).selectOption("job.failing");
    await page.getByLabel("Until").fill("2020-01-31");
    await click(page, "button", "Apply");
    await see(page, /has run out: its last day was 2020-01-31/);
  });

  it("gets a zone that was typed during the upload", async (t) => {
    const { page, file } = await withConfig(t, "");
    const held = new Promise((resolve) => page.route("**/files?*", resolve, { times: 1 }));
    await upload(page, "jobs.csv", jobsOf("S4P"));
    const route = await held;
    await enter(zoneOf(page), "Asia/Tokyo");
    await route.continue();
    await see(page, "The config now keeps S4P in the time zone Asia/Tokyo.");
    assert.match(file(), /name = "S4P"\ntz = "Asia\/Tokyo"/);
  });
});

for (const [form, start] of Object.entries(forms)) {
  describe(`the systems of ${form}`, () => {
    it("each keep their zone", async (t) => {
      const page = await (await start(t))();
      for (const [system, zone] of [
        ["S4P", "Asia/Tokyo"],
        ["BWP", "America/Chicago"],
      ]) {
        await upload(page, "jobs.csv", jobsOf(system));
        await see(page, `The system is ${system}, and has no time zone yet`);
        await enter(zoneOf(page), zone);
        await see(page, `The config now keeps ${system} in the time zone ${zone}.`);
        await startAgain(page);
      }
      await page.reload();
      await upload(page, "jobs.csv", jobsOf("S4P"));
      await see(page, "The system is S4P, in the time zone Asia/Tokyo.");
      assert.match(await savedConfig(page), /S4P[^]*Tokyo[^]*BWP[^]*Chicago/);
    });

    it("can be named where the exports do not show them", async (t) => {
      const page = await (await start(t))();
      await upload(page, "my.toml", '[[system]]\nname = "S4P"\ntz = "Asia/Tokyo"\n');
      await see(page, "is in use");
      await upload(page, "jobs.csv", jobsCsv(["A"]));
      await enter(page.getByLabel("System of the exports"), "s4p");
      await see(page, "The system is S4P, in the time zone Asia/Tokyo.");
    });

    it("have a file replaced by its later export, but not by another table of its name", async (t) => {
      const page = await (await start(t))();
      await upload(page, "export.csv", jobsCsv(["A"]));
      await see(page, "1 row");
      await upload(page, "export.csv", "DOCNUM,STATUS,MESTYP,CREDAT,CRETIM\n1,53,ORDERS,20260301,000000\n");
      await see(page, "this one is called export (2).csv");
      await upload(page, "export.csv", jobsCsv(["B", "C"]));
      await see(page, "export.csv replaces the earlier export.csv.");
      await see(page, "2 rows");
      assert.equal(await page.getByRole("button", { name: /^Remove export/ }).count(), 2);
    });
  });
}

describe("serve on a history", () => {
  const add = (history, system, zone) =>
    execFileSync(
      process.env.BASISCOPE,
      [
        "history",
        "add",
        folderWith({ "jobs.csv": jobsOf(system) }),
        "--history",
        history,
        "--system",
        system,
        "--tz",
        zone,
      ],
      { stdio: "pipe" },
    );

  async function open(t) {
    const history = join(folderWith({}), "h.db");
    add(history, "S4P", "Europe/Berlin");
    const { address } = await started(t, serve(history));
    const page = await (await newBrowser(t, address))();
    await page.goto(String(address));
    await see(page, "S4P");
    return { page, history };
  }

  it("opens on the landscape, and shows what another program adds", async (t) => {
    const { page, history } = await open(t);
    assert.match(page.url(), /#\/landscape$/);
    await settled(page);
    add(history, "BWP", "America/Chicago");
    await see(page, "BWP");
  });

  it("lets the statement check choose one of its systems", async (t) => {
    const { page, history } = await open(t);
    add(history, "BWP", "America/Chicago");
    await see(page, "BWP");
    await page.goto(page.url().replace(/#.*/, "#/buffering/statement"));
    await page.getByLabel("System of the history").selectOption("BWP");
    await see(page, "Your text:1");
  });

  it("adds dropped files to that file, and shows the zone of a new system first", async (t) => {
    const { page, history } = await open(t);
    await drop(page, join(folderWith({ "jobs.csv": jobsOf("BWP") }), "jobs.csv"));
    await see(page, "BWP is new in this history, which will keep it without a zone");
    await enter(zoneOf(page), "Asia/Tokyo");
    await click(page, "button", "Add to the history");
    await see(page, /Added to .*h.db as number 2.*BWP is new, and is kept in Asia\/Tokyo/);
    await page.getByRole("link", { name: "BWP", exact: true }).first().waitFor();
    const zoneIn = (system) =>
      JSON.parse(
        execFileSync(process.env.BASISCOPE, ["jobs", history, "--system", system, "--format", "json"]),
      ).zone;
    assert.deepEqual([zoneIn("S4P"), zoneIn("BWP")], ["Europe/Berlin", "Asia/Tokyo"]);
    await go(page, "report?system=BWP");
    await see(page, "Asia/Tokyo");
    await page.getByLabel("System of the history").selectOption("S4P");
    await see(page, "Europe/Berlin");
  });
});
