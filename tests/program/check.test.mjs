import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { describe, it } from "node:test";
import { workplace } from "./program.mjs";
import { jobsCsv } from "./support.mjs";

describe("check", () => {
  const { cwd, attempt, run, path, write } = workplace();
  const name = "Z|BAD\\n";
  const good = write("good.csv", jobsCsv(["A", "A", "A"]));
  const bad = write("bad.csv", jobsCsv([name, name, name], "A"));
  const check = (file, config = "", ...more) =>
    attempt(["check", file, "--config", write("c.toml", config), "--now", "2026-03-01T09:00", ...more]);
  const expect = ({ status, stdout }, code, line) => {
    assert.match(stdout, line);
    assert.match(stdout, /^[^|\n]+(\|[^|\n]+)?\n$/);
    assert.equal(status, code);
  };

  it("gives one line, performance data and the exit code", () => {
    expect(check(good), 0, /^BASISCOPE OK - .* \| critical=0 .*jobs_rows=3/);
    expect(check(bad), 2, /^BASISCOPE CRITICAL - .*Z\/BAD.* \| critical=1 /);
    assert.match(
      check(bad, "", "--format", "checkmk").stdout,
      /^2 "basiscope" critical=1\|warnings=0\|\S+ \w/,
    );
  });

  it("takes limits from the config", () => {
    const limit = (key, levels) => `[check.limits]\n"${key}" = { ${levels} }`;
    expect(check(good, limit("jobs.rows", "warning = 2, critical = 3")), 1, /WARNING.*jobs_rows=3;2;3/);
    expect(check(good, limit("jobs.rows", "critical = 2")), 2, /above its limit/);
    expect(check(good, limit("jobs.rowz", "critical = 2")), 3, /not in the data/);
  });

  it("accepts a finding until its date, by the clock and not by the data", () => {
    const config = '[check]\nmax_age_hours = 100\n[[accept]]\nrule = "job.failing"\nuntil = 2026-03-01';
    expect(check(bad, config, "--whole", "TBTCO"), 0, /accepted=1/);
    expect(attempt(["check", bad, "--config", "c.toml", "--now", "2026-03-02T09:00"]), 2, /accepted=0/);
  });

  it("is unknown for old data, and for every failure of its own", () => {
    expect(check(good, "", "--max-age", "2h"), 3, /UNKNOWN - the data is .* old/);
    expect(check("absent.csv"), 3, /UNKNOWN.*absent\.csv/);
    expect(check(good, "[chek]"), 3, /UNKNOWN.*chek/);
    expect(check(good, "", "--no-such-option"), 3, /UNKNOWN/);
    assert.match(check(good, "", "--no-such-option", "--format", "checkmk").stdout, /^3 "basiscope/);
  });

  it("exits with 0 under --exit-zero, and keeps the state in its line", () => {
    const cached = ["--format", "checkmk", "--exit-zero"];
    for (const [state, file, ...more] of [
      [0, good],
      [2, bad],
      [3, good, "--max-age", "2h"],
      [3, "absent.csv"],
      [3, good, "--no-such-option"],
    ]) {
      const { status, stdout } = check(file, "", ...cached, ...more);
      assert.match(`${status}: ${stdout}`, new RegExp(`^0: ${state} "basiscope" `));
    }
  });

  it("is unknown in every format when a read blocks beyond --timeout", () => {
    execFileSync("mkfifo", [path("silent")]);
    const late = (...more) => check("silent", "", "--timeout", "1s", ...more);
    write("late.prom", "figures of an earlier run");
    expect(late("--prometheus", "late.prom"), 3, /^BASISCOPE UNKNOWN - .* not ended within 1 s.*--timeout/);
    assert.match(readFileSync(path("late.prom"), "utf8"), /basiscope_check_state\{.*\} 3\n$/);
    assert.doesNotMatch(readdirSync(cwd).join(), /\.part/);
    expect(late("--format", "checkmk", "--exit-zero"), 0, /^3 "basiscope" - .* not ended/);
    const { status, stdout } = late("--format", "prometheus");
    assert.match(`${stdout}${status}`, /basiscope_check_state\{.*\} 3\n3$/);
  });

  it("is unknown when the history stays locked", async () => {
    run("history", "add", good, "--system", "PRD", "--history", "locked.db");
    const locker = spawn("sqlite3", [path("locked.db")]);
    locker.stdin.write("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; SELECT 'locked';\n");
    try {
      for (let said = ""; !said.includes("locked");) said += await once(locker.stdout, "data");
      expect(check("locked.db", "", "-t", "1"), 3, /UNKNOWN - .* not ended within/);
    } finally {
      locker.kill();
    }
  });

  it("gives its verdict within a timeout, refuses a wrong one, and tells its version", () => {
    expect(check(bad, "", "-t", "600"), 2, /CRITICAL/);
    for (const wrong of ["0", "soon"]) expect(check(good, "", "-t", wrong), 3, /UNKNOWN - --timeout.*50s/);
    assert.match(run("--version"), /^basiscope \d/);
    for (const words of [["-V"], ["check", "-V"], ["check", good, "--version"]])
      assert.equal(run(...words), run("--version"));
  });

  it("writes what promtool accepts, with no name from the data", () => {
    run("demo", "--save", "sample", "-o", "demo.json");
    run("history", "add", "sample", "--system", "DEM");
    expect(
      attempt([
        "check",
        "basiscope-history.db",
        "--system",
        "DEM",
        "--now",
        "2026-03-12T09:00",
        "--prometheus",
        "m.prom",
      ]),
      2,
      /DEM/,
    );
    const input = readFileSync(path("m.prom"), "utf8");
    const lint = spawnSync("promtool", ["check", "metrics"], { input, encoding: "utf8" });
    assert.equal(lint.status, 0, lint.stderr);
    assert.match(input, /^basiscope_findings\{system="DEM",rule="job.failing",severity="critical"\} [1-9]/m);
    assert.doesNotMatch(input, /Z_/);
    // The figures of a good run must not outlive a failed one.
    expect(check("absent.csv", "", "--prometheus", "m.prom"), 3, /absent/);
    assert.match(readFileSync(path("m.prom"), "utf8"), /basiscope_check_state\{.*\} 3\n$/);
  });
});
