import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findingsOf, program, rowsOf, workplace } from "./program.mjs";
import { jobsCsv } from "./support.mjs";

describe("a history", () => {
  const { cwd, attempt, run, json, path, write, sqlite } = workplace();
  const adding = (db, ...words) => ["history", "add", "--history", db, "--system", "PRD", ...words];
  const add = (...words) => json(...adding(...words));
  const day = (n) => new Date(Date.UTC(2026, 0, n)).toISOString().slice(0, 10);
  const head = "JOBNAME,JOBCOUNT,STATUS,STRTDATE,STRTTIME,ENDDATE,ENDTIME,PERIODIC,PRDDAYS\n";
  const nightly = (from, to, { minutes = 10, status = "F" } = {}) =>
    Array.from(
      { length: to - from + 1 },
      (_, i) =>
        `Z_NIGHT,${from + i},${status},${day(from + i)},02:00:00,${day(from + i)},02:${minutes}:00,X,1\n`,
    ).join("");
  const addJobs = (db, rows, n, ...more) =>
    add(db, write("TBTCO.csv", head + rows), "--now", `${day(n)}T08:00`, "--whole", "all", ...more);
  before(() => run("demo", "--save", "sample", "-o", "demo.json"));

  it("gives the figures and findings of the files, and takes them only once", () => {
    add("same.db", "sample", "--tz", "Europe/Berlin");
    const bytes = readFileSync(path("same.db"));
    assert.match(add("same.db", "sample").verdict, /all of this already/);
    assert.ok(bytes.equals(readFileSync(path("same.db"))));
    rmSync(path("sample/z_sd_order_check.prog.abap"));
    const [kept, direct] = [json("report", "same.db"), json("report", "sample", "--tz", "Europe/Berlin")];
    assert.deepEqual(kept.metrics, direct.metrics);
    assert.deepEqual(findingsOf(kept), findingsOf(direct));
    assert.equal(kept.as_of, direct.as_of);
  });

  it("counts a run once, whatever overlaps and in whichever order", () => {
    const exports = [
      [nightly(1, 9) + `Z_NIGHT,10,R,${day(10)},02:00:00,,,X,1\n`, 10],
      [nightly(5, 15), 15],
    ];
    for (const [db, order] of [
      ["forth.db", exports],
      ["back.db", [...exports].reverse()],
    ]) {
      for (const [rows, n] of order) addJobs(db, rows, n);
      const { metrics } = json("jobs", db);
      assert.deepEqual([metrics["jobs.rows"], metrics["jobs.status.finished"]], [15, 15]);
    }
  });

  it("lengthens the baseline, but plans only with the runs that the system still has", () => {
    addJobs("long.db", nightly(1, 40), 40);
    addJobs("long.db", nightly(41, 47, { minutes: 50 }), 47);
    assert.ok(!findingsOf(json("jobs", "TBTCO.csv")).includes("job.slowing Z_NIGHT"));
    assert.ok(findingsOf(json("jobs", "long.db")).includes("job.slowing Z_NIGHT"));
    const plan = (source) =>
      rowsOf(json("plan", source, "--keep", "jobs=3", "--now", `${day(47)}T08:00`), "plan")[0];
    assert.equal(plan("long.db").removable_rows, 4);
    assert.equal(plan("TBTCO.csv").removable_rows, 4);
  });

  it("does not take a time without exports for missed runs", () => {
    addJobs("gap.db", nightly(1, 14), 14);
    addJobs("gap.db", nightly(40, 54), 54);
    const report = json("jobs", "gap.db");
    assert.deepEqual(findingsOf(report), []);
    assert.match(JSON.stringify(report.warnings), /no export has all job runs/);
    assert.equal(sqlite("gap.db", "SELECT count(*) FROM finding WHERE rule = 'job.missed_run'"), "0");
  });

  it("sees a clean-up of a few minutes ago", () => {
    const idocs = (days) =>
      write(
        "EDIDC.csv",
        "CREDAT,MESTYP,STATUS,COUNT\n" + days.map((n) => `${day(n)},ORDERS,53,100\n`).join(""),
      );
    addJobs("soon.db", nightly(1, 40), 40, idocs([1, 2, 39]), "--keep", "idocs=30");
    write("TBTCO.csv", head + nightly(15, 40));
    add("soon.db", "TBTCO.csv", idocs([39]), "--now", `${day(40)}T08:05`, "--whole", "TBTCO,EDIDC");
    const { metrics } = json("plan", "soon.db", "--keep", "jobs=3", "--keep", "idocs=30");
    assert.deepEqual([metrics["plan.jobs.removable_rows"], metrics["plan.idocs.removable_rows"]], [23, 0]);
    assert.equal(
      rowsOf(json("history", "changes", "soon.db"), "clean_up").find((row) => row.class === "idocs").verdict,
      "kept",
    );
  });

  it("takes a selection of runs as that, with or without --partial", () => {
    const selection = ["selection.csv", "--now", "2026-03-13T09:00"];
    write(selection[0], head + `Z_SELECTED,1,A,2026-03-13,02:00:00,2026-03-13,02:10:00,,\n`);
    const [plain, partial] = [[], ["--partial"]].map((words) => {
      const db = `selected${words.length}.db`;
      add(db, "sample/TBTCO.txt", "--tz", "Europe/Berlin");
      add(db, ...selection, ...words);
      return json("jobs", db);
    });
    const before = json("jobs", "sample/TBTCO.txt", "--tz", "Europe/Berlin");
    assert.deepEqual(plain.metrics, partial.metrics);
    assert.equal(plain.metrics["jobs.status.released"], before.metrics["jobs.status.released"]);
    const lacking = (report) => findingsOf(report).filter((each) => /^job.(overdue|missed_run)/.test(each));
    assert.deepEqual(lacking(plain).sort(), lacking(before).sort());
  });

  it("lets a forgotten --partial be made up", () => {
    const removable = () => json("plan", "part.db", "--keep", "jobs=3").metrics["plan.jobs.removable_rows"];
    addJobs("part.db", nightly(1, 40), 40);
    addJobs("part.db", nightly(41, 41), 41);
    assert.equal(removable(), 0);
    add("part.db", "TBTCO.csv", "--now", `${day(41)}T08:00`, "--partial");
    assert.equal(removable(), 38);
  });

  it("takes a list that is cut off only as a selection", () => {
    write(
      "cut.txt",
      readFileSync(path("sample/TBTCO.txt"), "utf8").split("\n").slice(0, 900).join("\n") + "\n",
    );
    assert.equal(rowsOf(add("cut.db", "cut.txt", "--whole", "all"), "kept")[0].coverage, "selection");
  });

  it("shows new and resolved findings, and how much of a promise was kept", () => {
    const idocs = (days) =>
      write(
        "EDIDC.csv",
        "MANDT,CREDAT,MESTYP,STATUS,COUNT\n" + days.map((n) => `100,${day(n)},ORDERS,53,100\n`).join(""),
      );
    addJobs(
      "change.db",
      nightly(90, 96) + nightly(97, 100, { status: "A" }),
      100,
      idocs([1, 2, 3, 99]),
      "--keep",
      "idocs=30",
    );
    addJobs(
      "change.db",
      nightly(101, 120) + nightly(117, 120, { status: "A" }).replaceAll("Z_NIGHT", "Z_NEW"),
      120,
      idocs([3, 99, 119]),
    );
    const report = json("history", "changes", "change.db");
    const failing = rowsOf(report, "finding_changes").filter(({ rule }) => rule === "job.failing");
    assert.deepEqual(
      failing.map(({ change, subject }) => `${change} ${subject}`),
      ["new Z_NEW", "resolved Z_NIGHT"],
    );
    const { verdict, promised_rows, freed_rows } = rowsOf(report, "clean_up").find(
      (row) => row.class === "idocs",
    );
    assert.deepEqual([verdict, promised_rows, freed_rows], ["partly kept", 300, 200]);
  });

  it("keeps systems apart, and prunes all but what a system still has", () => {
    addJobs("two.db", nightly(1, 14), 14);
    addJobs("two.db", nightly(15, 28), 28);
    run("history", "add", write("q.csv", head + nightly(1, 3)), "--history", "two.db", "--system", "qas");
    const runs = () =>
      rowsOf(json("history", "list", "two.db"), "systems").map((row) => `${row.system} ${row.runs}`);
    assert.deepEqual(runs(), ["PRD 28", "QAS 3"]);
    assert.match(attempt(["jobs", "two.db"]).stderr, /--system: PRD, QAS/);
    run("history", "prune", "two.db", "--before", day(20));
    assert.deepEqual(runs(), ["PRD 14", "QAS 3"]);
    run("history", "prune", "two.db", "--system", "QAS", "--drop");
    assert.deepEqual(runs(), ["PRD 14"]);
  });

  it("opens version 1 whole", () => {
    copyFileSync(new URL("../../tests/store/history/version1.db", import.meta.url), path("v1.db"));
    const { metrics } = json("report", "v1.db");
    assert.deepEqual([metrics["jobs.rows"], metrics["idocs.rows"]], [35, 300]);
    assert.equal(
      rowsOf(json("history", "changes", "v1.db"), "clean_up").find((row) => row.class === "idocs").freed_rows,
      200,
    );
    assert.equal(addJobs("v1.db", nightly(110, 121), 121).metrics["history.new_runs"], 1);
    const query = readFileSync(new URL("../../docs/history.md", import.meta.url), "utf8").match(
      /"(SELECT .*)"/,
    )[1];
    assert.match(sqlite("v1.db", query), /^Z_NIGHT\|600/m);
  });

  it("leaves a newer version, and another program's database, untouched", () => {
    addJobs("newer.db", nightly(1, 3), 3);
    sqlite("newer.db", "PRAGMA user_version = 99");
    sqlite("other.db", "CREATE TABLE notes (text)");
    for (const [db, cause] of [
      ["newer.db", /version 99/],
      ["other.db", /no history/],
    ]) {
      const bytes = readFileSync(path(db));
      for (const words of [adding(db, "TBTCO.csv"), ["jobs", db], ["history", "prune", db, "--before", "1d"]])
        assert.match(attempt(words).stderr, cause);
      assert.ok(bytes.equals(readFileSync(path(db))));
    }
  });

  describe("under stress", () => {
    const many = (prefix) =>
      write(`${prefix}.csv`, jobsCsv(Array.from({ length: 40_001 }, (_, i) => prefix + (i % 50))));
    const start = (words) => spawn(program, words, { cwd, stdio: "ignore" });
    const runsIn = (db) => {
      const { runs } = rowsOf(json("history", "list", db), "systems")[0];
      assert.equal(sqlite(db, "PRAGMA integrity_check"), "ok");
      return runs;
    };

    /** Adds to a history of 3 runs, and kills the program once `isDue`. Gives the runs that the history has then. */
    async function killedAddition(db, isDue, afterwards = () => {}) {
      const child = start(adding(db, many("A")));
      const exit = once(child, "exit");
      while (child.exitCode === null && child.signalCode === null && !isDue()) await sleep(1);
      child.kill("SIGKILL");
      await exit;
      await afterwards();
      return runsIn(db);
    }

    it("has nothing after a kill before the commit", async () => {
      addJobs("held.db", nightly(1, 3), 3);
      // While this reader has its lock, the program can begin to write but cannot commit.
      const reader = spawn("sqlite3", ["held.db"], { cwd });
      reader.stdin.write("BEGIN; SELECT count(*) FROM job_run;\n");
      await once(reader.stdout, "data");
      const hasBegun = () => existsSync(path("held.db-journal"));
      const release = () => {
        reader.stdin.end();
        assert.ok(hasBegun());
        return once(reader, "exit");
      };
      assert.equal(await killedAddition("held.db", hasBegun, release), 3);
    });

    it("has all or nothing after a kill while its file grows", async () => {
      addJobs("base.db", nightly(1, 3), 3);
      for (const growth of [0, 1 << 20]) {
        const db = `grown${growth}.db`;
        copyFileSync(path("base.db"), path(db));
        const limit = statSync(path(db)).size + growth;
        const runs = await killedAddition(db, () => statSync(path(db)).size > limit);
        assert.ok([3, 3 + 40_001].includes(runs), `${runs} runs`);
      }
    });

    it("is as it was when the file cannot grow", () => {
      addJobs("full.db", nightly(1, 3), 3);
      const blocks = Math.ceil(statSync(path("full.db")).size / 512) + 400;
      const { status, stderr } = spawnSync(
        "sh",
        [
          "-c",
          `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`,
          "sh",
          program,
          ...adding("full.db", many("A")),
        ],
        { cwd, encoding: "utf8" },
      );
      assert.equal(status, 1);
      assert.match(stderr, /full\.db.*disk/);
      assert.equal(runsIn("full.db"), 3);
    });

    it("takes two writers at once", async () => {
      const exits = await Promise.all(
        ["A", "B"].map((prefix) => once(start(adding("both.db", many(prefix))), "exit")),
      );
      assert.deepEqual(
        exits.map(([code]) => code),
        [0, 0],
      );
      assert.equal(runsIn("both.db"), 80_002);
    });
  });
});
