import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createTables, insertIdocs, startPostgres, tableNames } from "./postgres.mjs";
import { program, rowsOf, workplace } from "./program.mjs";

const password = "s3;cr}et= ä";
const now = "2026-03-12T08:00";
const rows = `
INSERT INTO "TBTCO" ("JOBNAME", "JOBCOUNT", "STATUS", "STRTDATE", "STRTTIME", "ENDDATE", "ENDTIME", "AUTHCKMAN")
  SELECT 'Z_JÖB "' || i % 5 || '",', lpad(i::text, 8, '0'), CASE WHEN i % 17 = 0 THEN 'A' ELSE 'F' END, to_char(t, 'YYYYMMDD'), to_char(t, 'HH24MISS'),
    to_char(t + interval '7 min', 'YYYYMMDD'), to_char(t + interval '7 min', 'HH24MISS'), '100'
  FROM generate_series(1, 333) i, LATERAL (SELECT timestamp '2026-03-12 07:00' - i * interval '1 hour') AS at(t);
INSERT INTO "TBTCO" ("JOBNAME", "JOBCOUNT", "STATUS", "STRTDATE", "STRTTIME") VALUES ('Z_OPEN', '00000001', 'R', '20260312', '070000');
INSERT INTO "TBTCP" SELECT "JOBNAME", "JOBCOUNT", 'ZREPORT', '', 'BATCH', '0000000000', "STATUS", 1 FROM "TBTCO";
INSERT INTO "TSP01" SELECT '100', 'USER' || i % 4, to_char(date '2026-03-11' - i % 30, 'YYYYMMDD') || '06000000', '2100010100000000', i FROM generate_series(1, 777) i;
INSERT INTO "TST01" SELECT '100', 'SPOOL' || lpad(i::text, 10, '0'), 'D', 1, 1000 + i FROM generate_series(1, 777) i;
INSERT INTO "NRIV" VALUES ('000', 'SPO_NUM', '01', '0000000100', '0000032000'), ('000', 'OTHER', '01', '1', '9');
${insertIdocs(30_011)}
INSERT INTO "EDIDS" SELECT "MANDT", "DOCNUM", "CREDAT", "STATUS", n FROM "EDIDC", generate_series(1, 3) n;
INSERT INTO "BC_MSG" SELECT i, 'OUTBOUND', CASE WHEN i % 9 = 0 THEN 'NDLV' ELSE 'DLVD' END, 'SI_' || i % 3, 'A', 'B', 'PAYLOAD', t, t + interval '30 days', 2000000000 - i
  FROM generate_series(1, 901) i, LATERAL (SELECT timestamp '2026-03-11 12:00' - i * interval '20 min') AS at(t);
REVOKE SELECT ON "BC_MSG" FROM reader;
GRANT SELECT ("STATUS", "ACTION_NAME", "FROM_SERVICE_NAME", "TO_SERVICE_NAME", "SENT_RECV_TIME", "PERSIST_UNTIL", "BYTES_LENGTH") ON "BC_MSG" TO reader;
ANALYZE;`;

describe("collect", () => {
  const { cwd, attempt, run, json, path, write } = workplace();
  const scope = ["collect", "--dialect", "postgresql", "--schema", "public", "--java-schema", "public"];
  const words = (...more) => [
    ...scope,
    "--db-user",
    "reader",
    "--system",
    "PRD",
    "--format",
    "json",
    ...more,
  ];
  // PostgreSQL also runs HANA's statements on the ABAP tables, and only in that dialect is text fetched wide.
  const asHana = (...more) => [
    "collect",
    "--dialect",
    "hana",
    "--schema",
    "public",
    "--skip",
    "SIZES",
    ...words(...more).slice(scope.length),
  ];
  const usual = ["--dsn", "SAP", "--now", now];
  const history = "basiscope-history.db";
  let db;
  const collect = (...more) => {
    const { status, stdout, stderr } = attempt(words(...more), { env: db.env });
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  const save = (name, select) => write(name, db.sql(`COPY (${select}) TO STDOUT CSV HEADER`));
  const figures = (source) => {
    const { metrics } = json("report", source, "--now", now);
    return Object.fromEntries(
      [
        "jobs.rows",
        "jobs.status.aborted",
        "jobs.status.running",
        "spool.requests",
        "spool.bytes",
        "spool.range_used",
        "idocs.rows",
        "idocs.errors",
        "idocs.segments",
        "messages.rows",
        "messages.non_final",
        "messages.bytes",
      ].map((key) => [key, metrics[key] ?? assert.fail(key)]),
    );
  };
  before(async () => {
    db = await startPostgres(password);
    db.sql(createTables + rows);
    mkdirSync(path("files"));
    for (const table of tableNames) save(`files/${table}.csv`, `SELECT * FROM "${table}"`);
  });
  after(() => db.stop());

  it("gives the figures of the exported files, with no right to the payload", () => {
    assert.match(JSON.stringify(collect(...usual)), /EDID4 is not a table/);
    assert.deepEqual(figures(history), figures("files"));
    assert.equal(figures(history)["idocs.rows"], 30_011);
    assert.ok(!readFileSync(path(history)).includes("s3;cr"));
  });

  it("counts a family only where it is large", () => {
    db.sql(`CREATE TABLE "BALHDR" AS SELECT '100'::text "MANDANT", 'CIF'::text "OBJECT", ''::text "SUBOBJECT", to_char(date '2026-03-11' - i % 100, 'YYYYMMDD') "ALDATE",
      '99991231'::text "ALDATE_DEL", CASE WHEN i % 2 = 0 THEN 'X' ELSE ' ' END "DEL_BEFORE" FROM generate_series(1, 2000000) i;`);
    const kept = (...more) =>
      rowsOf(collect(...usual, "--history", "large.db", ...more), "kept").map(({ table }) => table);
    assert.ok(!kept().includes("BALHDR"));
    assert.ok(kept("--count-from", "100MB").includes("BALHDR"));
    // Of the 50 oldest days, the 25 odd ones have no DEL_BEFORE.
    const { metrics } = json("plan", "large.db", "--keep", "application_log=50");
    assert.equal(metrics["plan.application_log.removable_rows"], 25 * 20_000);
    db.sql(`DROP TABLE "BALHDR"`);
  });

  it("fetches the runs that a first --since has left out", () => {
    const late = [...usual.slice(0, 2), "--history", "late.db", "--now"];
    collect(...late, now, "--since", "2d");
    const runs = json("jobs", "late.db").inputs.find(({ table }) => table === "TBTCO");
    assert.match(runs.coverage_reason, /only the runs since 2026-03-10/);
    collect(...late, "2026-03-12T08:10");
    assert.equal(json("jobs", "late.db").metrics["jobs.rows"], 334);
  });

  it("prints statements whose saved results give the same", () => {
    mkdirSync(path("saved"));
    for (const [, name, select] of run(...scope, "--print-sql").matchAll(/^-- (\w+\.csv)\n([^;]+);/gm))
      save(`saved/${name}`, select);
    assert.deepEqual(figures("saved"), figures("files"));
  });

  it("prints only SELECT, with quoted names, in every dialect", () => {
    for (const dialect of ["hana", "oracle", "sqlserver", "db2", "ase", "postgresql"]) {
      const script = run(
        "collect",
        "--print-sql",
        "--dialect",
        dialect,
        "--schema",
        `a"]'b`,
        "--java-schema",
        "J",
      );
      const statements = script.split(/^-- \w+\.csv.*\n/m).slice(1);
      assert.ok(statements.length > 10);
      // ASE rejects a closing semicolon.
      for (const statement of statements)
        assert.match(statement.trim(), dialect === "ase" ? /^SELECT [^;]+$/ : /^SELECT [^;]+;$/);
      assert.match(script, /FROM ("a""\]'b"|\[a"\]\]'b\])\..EDIDC/);
      assert.match(script, /'a"\]''b'/);
      assert.doesNotMatch(script, /\{|\?|SDATA|MSG_BYTES|DCONTENT|SELECT \*/);
    }
  });

  it("fetches only new and changed runs later, and notices those that are gone", () => {
    db.sql(
      `UPDATE "TBTCO" SET "STATUS" = 'F', "ENDDATE" = '20260313', "ENDTIME" = '010000' WHERE "JOBNAME" = 'Z_OPEN'; DELETE FROM "TBTCO" WHERE "ENDDATE" < '20260305'`,
    );
    const { inputs } = collect("--dsn", db.source, "--now", "2026-03-13T08:00");
    assert.equal(inputs.find(({ table }) => table === "TBTCO").rows, 3);
    const { metrics } = json("jobs", history);
    assert.deepEqual([metrics["jobs.rows"], metrics["jobs.status.running"]], [334, 0]);
    const removable = (source) =>
      rowsOf(json("plan", source, "--keep", "jobs=2", "--now", "2026-03-13T08:00"), "plan")[0].removable_rows;
    assert.equal(removable(history), removable(save("TBTCO.csv", 'SELECT * FROM "TBTCO"')));
  });

  it("keeps every character of a name", () => {
    const name = "Z_Ü語😀_END";
    db.sql(
      `INSERT INTO "TBTCO" ("JOBNAME", "JOBCOUNT", "STATUS", "STRTDATE", "STRTTIME", "ENDDATE", "ENDTIME") VALUES ('${name}', '00000001', 'F', '20260312', '060000', '20260312', '060100')`,
    );
    // PostgreSQL's driver, which stands in for HANA's, makes wide text by the locale.
    for (const [file, as, locale] of [
      ["narrow.db", words, "C"],
      ["wide.db", asHana, "C.UTF-8"],
    ]) {
      const { status, stderr } = attempt(as("--dsn", "SAP", "--now", "2026-03-13T08:00", "--history", file), {
        env: { ...db.env, LC_ALL: locale },
      });
      assert.equal(status, 0, stderr);
      assert.ok(rowsOf(json("jobs", file), "jobs").some(({ job }) => job === name));
    }
  });

  it("counts what no delete job of the ABAP stack takes", () => {
    db.sql(`CREATE TABLE "SXMSPMAST" ("PID" text, "MSGSTATE" text, "ADAPT_STAT" text, "ITFACTION" text, "INITTIMEST" numeric(21, 7));
      CREATE TABLE "SXMSPMAST2" (LIKE "SXMSPMAST");
      INSERT INTO "SXMSPMAST" VALUES ('C', '003', '006', 'DEL', 20260101100000), ('C', '003', '007', 'DEL', 20260101100000);
      INSERT INTO "SXMSPMAST2" VALUES ('C', '003', '006', 'ARCH', 20260101100000);`);
    collect(...usual, "--history", "abap.db", "--skip", "BC_MSG");
    const { metrics } = json("plan", "abap.db", "--keep", "messages=7");
    assert.deepEqual(
      [metrics["plan.messages.removable_rows"], metrics["plan.messages.blocked_rows"]],
      [1, 2],
    );
  });

  it("logs in through a connection string with any password", () => {
    try {
      for (const each of ["Plain1", "a+b", "a%41", "a=b}c{", "{a}", " a ", "a;b", "ä"]) {
        db.sql(`ALTER USER reader PASSWORD '${each}'`);
        const env = { ...db.env, BASISCOPE_DB_PASSWORD: each };
        const { status, stderr } = attempt(words("--dsn", db.source, "--history", "logins.db"), { env });
        assert.equal(status, 0, `${each}: ${stderr}`);
        rmSync(path("logins.db"));
      }
    } finally {
      db.sql(`ALTER USER reader PASSWORD '${password}'`);
    }
  });

  async function fails(message, { as = words, more = [], env = {}, meanwhile = () => {} } = {}) {
    const bytes = readFileSync(path(history));
    const [[error, output]] = await Promise.all([
      new Promise((resolve) =>
        execFile(
          program,
          as("--dsn", "SAP", ...more),
          { cwd, env: { ...db.env, ...env } },
          (failure, out, err) => resolve([failure, out + err]),
        ),
      ),
      meanwhile(),
    ]);
    assert.equal(error?.code, 1, output);
    assert.match(output, message);
    assert.doesNotMatch(output, /s3;cr/);
    assert.ok(bytes.equals(readFileSync(path(history))));
  }

  it("refuses a wrong password, and one among the arguments", async () => {
    await fails(/cannot be reached.*password/, { env: { BASISCOPE_DB_PASSWORD: "s3;crooked" } });
    const { status, stderr } = attempt(words("--dsn", "DSN=SAP;PWD=hush"));
    assert.equal(status, 2);
    assert.doesNotMatch(stderr, /hush/);
  });

  it("reads through both of PostgreSQL's drivers", () => {
    const ansi = collect("--dsn", db.source.replace("Unicode", "ANSI"), "--history", "ansi.db");
    assert.ok(ansi.metrics["history.runs"] > 0);
  });

  it("asks for the Unicode driver if one gives no wide characters", () =>
    fails(/Use the database's Unicode driver/, {
      as: asHana,
      more: ["--dsn", db.source.replace("Unicode", "ANSI")],
    }));

  it("goes on without a table for which a privilege is missing, and names it", () => {
    db.sql('REVOKE SELECT ON "EDIDC" FROM reader');
    const report = collect(...usual, "--history", "partial.db");
    db.sql('GRANT SELECT ON "EDIDC" TO reader');
    assert.match(JSON.stringify(report.warnings), /EDIDC cannot be read.*may SELECT/);
    assert.ok(rowsOf(report, "kept").some(({ table }) => table === "BC_MSG"));
    assert.match(run("morning", "partial.db", "--format", "json"), /Does EDIDC show failures/);
  });

  it("fails if no table can be read", () =>
    fails(/TBTCO cannot be read/, { more: ["--schema", "none", "--java-schema", "none"] }));

  it("sums sizes that are stored as text, and may be blank", () => {
    db.sql(`CREATE TABLE "SOOD" ("FILE_EXT" text, "CRDAT" text, "OBJLEN" text);
      INSERT INTO "SOOD" VALUES ('PDF', '20250101', '000000001000'), ('PDF', '20250101', ' '), ('PDF', '20250101', '24'), ('TXT', '20250101', '');`);
    const [, select] = /^-- SOOD.csv.*\n([^;]+);/m.exec(run(...scope, "--print-sql"));
    assert.deepEqual(db.sql(`${select} ORDER BY 1`).trim().split("\n"), [
      "PDF|20250101|3|1024",
      "TXT|20250101|1|",
    ]);
    db.sql('DROP TABLE "SOOD"');
  });

  it("goes on after a timeout, and leaves the history as it was after a dropped connection", async () => {
    const locker = spawn(...db.client);
    locker.stdin.write('BEGIN; LOCK "EDIDC"; SELECT 1;\n');
    await once(locker.stdout, "data");
    try {
      const { warnings } = collect(...usual, "--history", "slow.db", "--timeout", "2s");
      assert.match(JSON.stringify(warnings), /EDIDC cannot be read.*--timeout/);
      const drop =
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'reader' AND wait_event_type = 'Lock'";
      const meanwhile = async () => {
        while (!db.sql(drop)) await sleep(50);
      };
      await fails(/EDIDC cannot be read.*lost/, { meanwhile });
    } finally {
      locker.kill();
    }
  });

  it("is in a program that is not linked with ODBC", async () => {
    const libraries = await new Promise((resolve) => execFile("ldd", [program], (_, out) => resolve(out)));
    assert.match(libraries, /libc\./);
    assert.doesNotMatch(libraries, /odbc/);
  });
});
