// Real drops, which the file chooser does not stand in for.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { jobsCsv } from "../../tests/program/support.mjs";
import { folderWith, forms, fromDisk, hold, zipWith } from "./forms.mjs";
import { click, drop, go, see } from "./user.mjs";

const listed = (page) => page.locator(".files > li > code").allTextContents();

for (const [form, start] of Object.entries(forms)) {
  describe(`a drop on ${form}`, () => {
    it("takes a file, a zip and a folder at once", async (t) => {
      const page = await (await start(t))();
      const root = folderWith({
        "one.csv": jobsCsv(["A"]),
        "März/two.csv": jobsCsv(["B", "C"]),
        "März/below/three.csv": jobsCsv(["D", "E", "F"]),
        "März/.hidden/five.csv": jobsCsv(["K"]),
      });
      await drop(
        page,
        join(root, "one.csv"),
        join(root, "März"),
        zipWith({ "four.csv": jobsCsv([..."GHIJ"]) }),
      );
      for (const rows of ["1 row", "2 rows", "3 rows", "4 rows"]) await see(page, rows);
      assert.deepEqual((await listed(page)).sort(), [
        "März/below/three.csv",
        "März/two.csv",
        "exports.zip/four.csv",
        "one.csv",
      ]);
    });

    it("takes all of a folder that the browser lists in parts", async (t) => {
      const page = await (await start(t))();
      const files = Array.from({ length: 120 }, (_, i) => [`${i}.csv`, jobsCsv([`JOB_${i}`])]);
      await drop(page, folderWith(Object.fromEntries(files)));
      await see(page, "120 files");
    });

    for (const [container, make] of Object.entries({ zip: zipWith, folder: folderWith })) {
      it(`uses the config within a ${container}, even in UTF-16`, async (t) => {
        const page = await (await start(t))();
        const config = Buffer.from(`\ufeff${hold("audit", "MÜLLER")}`, "utf16le");
        await drop(page, make({ "jobs.csv": jobsCsv(["A"]), "more/basiscope.toml": config }));
        await see(page, "1 row");
        assert.equal(await page.locator(".caution", { hasText: "basiscope.toml" }).count(), 0);
        await click(page, "link", "Open the report");
        await see(page, /As of/);
        assert.doesNotMatch(await page.textContent("main"), /no table with a header/);
        await go(page, "settings");
        await see(page, /Name: audit.*MÜLLER/);
      });
    }

    it("names the holds that a zip's config would replace, and says while it is not used", async (t) => {
      const page = await (await start(t))();
      await drop(page, join(folderWith({ "own.toml": hold("audit") }), "own.toml"));
      await see(page, /is in use/);
      let question;
      page.once("dialog", (dialog) => ((question = dialog.message()), dialog.dismiss()));
      await drop(page, zipWith({ "jobs.csv": jobsCsv(["A"]), "basiscope.toml": hold("tax") }));
      await see(page, /is not the config in force/);
      assert.match(question, /audit \(a hold\)/);
      page.once("dialog", (dialog) => dialog.accept());
      await click(page, "button", "Use this config");
      await page.getByText(/is not the config in force/).waitFor({ state: "detached" });
      await go(page, "settings");
      await see(page, /Name: tax/);
    });
  });
}

it("says what to do where a policy lets no dropped folder be read", async (t) => {
  const forbid = (context) =>
    context.addInitScript(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  const page = await (await fromDisk(t, forbid))();
  const root = folderWith({ "jobs.csv": jobsCsv(["A"]) });
  await drop(page, root);
  await see(page, /Use “Choose a folder”/);
  await drop(page, join(root, "jobs.csv"));
  await see(page, "1 row");
});
