// The Schedule page and the timeline, with a real pointer.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { serve } from "../../tests/program/support.mjs";
import { launchBrowser } from "./browser.mjs";
import { click, go, pageAddress, see, settled, upload } from "./user.mjs";

const minute = 60_000;
const stamp = (time) =>
  new Date(time)
    .toISOString()
    .replace(/[-:]|\..*/g, "")
    .replace("T", ",");

/**
 * One process, from Monday, 2 March. Each night Z_LONG holds it from 20:30 to 23:00. Z_WAITS is planned for 22:00, and
 * runs from 23:00 to 01:00. `more` are further runs.
 */
function tightNights(more = []) {
  const runs = [2, 3, 4].flatMap((day) => [
    { name: "Z_LONG", planned: Date.UTC(2026, 2, day, 20, 30), delay: 0, runtime: 150 },
    { name: "Z_WAITS", planned: Date.UTC(2026, 2, day, 22), delay: 60, runtime: 120 },
  ]);
  const rows = [...runs, ...more].map(({ name, planned, delay, runtime, status = "F" }, i) => {
    const times = [0, delay, delay + runtime].map((minutes) => stamp(planned + minutes * minute));
    return `${name},${i + 1},${status},${times.join(",")},app1_TST_00\n`;
  });
  return (
    "JOBNAME,JOBCOUNT,STATUS,SDLSTRTDT,SDLSTRTTM,STRTDATE,STRTTIME,ENDDATE,ENDTIME,REAXSERVER\n" +
    rows.join("")
  );
}

/** The places on the page of the finished runs in a timeline's only lane, from the pixels of its canvas. */
const barsOf = (chart) =>
  chart.locator("canvas").evaluate((canvas) => {
    const box = canvas.getBoundingClientRect();
    // Above the labels, which are in the middle of the lane.
    const y = Math.round(canvas.height * 0.38);
    const { data } = canvas.getContext("2d").getImageData(0, y, canvas.width, 1);
    const isBar = (x) => data[4 * x + 3] === 255 && data[4 * x] < 80 && data[4 * x + 2] > 170;
    const bars = [];
    for (let x = 0; x < canvas.width; x++) {
      if (isBar(x) && !isBar(x - 1))
        bars.push({ x: box.x + x, width: 0, top: box.y + y, middle: box.y + canvas.height / 2 });
      if (isBar(x)) bars.at(-1).width++;
    }
    return bars;
  });

describe("the Schedule page", () => {
  let browser, server;
  before(async () => {
    browser = await launchBrowser();
    server = await serve();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  const visit =
    (place, work, runs = tightNights()) =>
    async () => {
      const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
      page.setDefaultTimeout(60_000);
      const trouble = [];
      page.on("pageerror", (error) => trouble.push(error.message));
      await page.goto(String(pageAddress ?? server.address));
      await upload(page, "TBTCO.csv", runs);
      await see(page, "Open the report");
      await go(page, place);
      await work(page);
      assert.deepEqual(trouble, []);
      await page.close();
    };
  const enter = async (page, label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.getByLabel(label, { exact: true }).blur();
  };

  for (const [part, grip] of [
    ["label", ({ x, middle }) => [x + 25, middle]],
    ["body", ({ x, width, top }) => [x + width - 10, top]],
  ]) {
    it(
      `moves a job by as much as its ${part} is dragged, although it started late`,
      visit("schedule", async (page) => {
        const chart = page.getByRole("img", { name: /As it is, around/ });
        await chart.scrollIntoViewIfNeeded();
        await page.evaluate(() => scrollTo(0, 100));
        const [, waits] = await barsOf(chart);
        const [x, y] = grip(waits);
        await page.mouse.move(x, y, { steps: 3 });
        await page.mouse.down();
        // The bar is two hours long.
        await page.mouse.move(x - waits.width / 2, y + 4, { steps: 5 });
        assert.equal(await chart.getAttribute("data-dragged"), "Z_WAITS: from 22:00 to 21:00");
        await page.mouse.up();
        await see(page, /With Z_WAITS at 21:00, 3 runs start late and wait 6 h/);
        assert.equal(await page.getByLabel("Time of Z_WAITS").inputValue(), "21:00");
        assert.ok((await page.evaluate(() => scrollY)) >= 100);
      }),
    );
  }

  it(
    "finds a job among more than a report lists, and takes its time from the keyboard",
    visit(
      "schedule",
      async (page) => {
        await see(page, /the replay matches/);
        await page.getByLabel("Find a job to move").fill("no such");
        await see(page, /No job that starts by time has this name/);
        await page.getByLabel("Find a job to move").fill("zzz");
        await page.getByRole("button", { name: "Z_ZZZ 06:00" }).waitFor();
        await page.keyboard.press("Enter");
        await page.getByLabel("Time of Z_ZZZ").waitFor();
        await page.keyboard.type("25:00\n");
        await see(page, "This is no time of day");
        await enter(page, "Time of Z_ZZZ", "730");
        await see(page, /With Z_ZZZ at 07:30, /);
        await click(page, "button", "Put Z_ZZZ back");
        assert.equal(await page.getByLabel("Time of Z_ZZZ").inputValue(), "06:00");
      },
      tightNights(
        [...Array.from({ length: 210 }, (_, i) => `JOB${i}X`), "Z_ZZZ"].map((name, i) => ({
          name,
          planned: Date.UTC(2026, 2, 3, 2, 30 + i),
          delay: 0,
          runtime: 0.5,
          status: i === 0 ? "A" : "F",
        })),
      ),
    ),
  );

  it(
    "draws the night that is chosen",
    visit("schedule", async (page) => {
      await see(page, /the replay matches/);
      await page.getByLabel("Night to draw").selectOption({ label: "From Tuesday 2026-03-03: 1 late start" });
      await see(page, "As it is, in the night from Tuesday 2026-03-03");
    }),
  );

  it(
    "searches for moves only on its button, shows them first, and tries them",
    visit("schedule/optimize", async (page) => {
      await enter(page, "Jobs that may move", "Z_WAITS=22:00-23:00");
      await settled(page);
      await see(page, "No search yet");
      await click(page, "button", "Find the best moves");
      await see(page, /^Move Z_WAITS from 22:00 to 23:00\./);
      assert.equal(await page.locator(".results h3").first().textContent(), "Moves");
      await enter(page, "Jobs that may move", "Z_LONG=18:00-20:00");
      await see(page, /the result for the earlier inputs/);
      await click(page, "link", /Try these moves/);
      await see(page, /With Z_WAITS at 23:00, no run starts late/);
    }),
  );

  it(
    "keeps a window to the rules of its form, and checks a proposed one",
    visit("schedule/window", async (page) => {
      await enter(page, "Allowed times", "Sat-Sun 08:00-12:00");
      await see(page, /begins on Saturday 2026-03-07 08:00/);
      await enter(page, "Freezes", "2026-03-07");
      await see(page, /begins on Sunday 2026-03-08 08:00/);
      await enter(page, "Notice", "5d");
      await see(page, /begins on Saturday 2026-03-14 08:00/);
      await enter(page, "Proposed start", "2026-03-07 08:00");
      await see(page, /NOT ALLOWED: it falls in the freeze of 2026-03-07; it gives less than 5 d of notice/);
    }),
  );

  it(
    "opens the timeline of a start that was two days late with that run in it",
    visit(
      "report",
      async (page) => {
        await click(page, "link", "Work processes");
        await click(
          page.locator(".card", { hasText: "Late starts, longest first" }),
          "link",
          "2026-03-02 09:00:00",
        );
        await see(page, "Marked: Z_VERY_LATE, which started at 2026-03-04 11:00:00");
        const chart = page.getByRole("img", { name: /^Chart: Timeline/ });
        await chart.scrollIntoViewIfNeeded();
        const last = (await barsOf(chart)).at(-1);
        await page.mouse.move(last.x + last.width / 2, last.top, { steps: 2 });
        await see(page.locator(".tooltip"), "Z_VERY_LATE");
      },
      tightNights([{ name: "Z_VERY_LATE", planned: Date.UTC(2026, 2, 2, 9), delay: 50 * 60, runtime: 45 }]),
    ),
  );
});
