import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { before, describe, it } from "node:test";
import { tool, transpile, writeSystem } from "./abap.mjs";
import { findingsOf, rowsOf, workplace } from "./program.mjs";

const stamp = (day, hour = 0, minute = 0) =>
  new Date(Date.UTC(2026, 2, day, hour, minute)).toISOString().replace(/\D/g, "").slice(0, 14);
const at = (...time) => [stamp(...time).slice(0, 8), stamp(...time).slice(8)];
const never = ["00000000", "000000"];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const table = (columns, rows) => ({ columns: columns.split(" "), rows });
const awkward = `#Z_"A",Ü;'x'`;
const server = "sap1_PRD_00";

/** More than two packages. One job fails, and one is active without a process. */
const runs = [
  ...times(20_500, (i) => ["Z_POLL", "F", at(2, 0, 2 * i), at(2, 0, 2 * i + 1), "MILLER"]),
  ...times(20, (i) => [awkward, i < 16 ? "F" : "A", at(12 + i, 2), at(12 + i, 3), "SMITH"]),
  ["Z_DEAD", "R", at(29, 1), never, "SMITH"],
  ["Z_ALIVE", "R", at(31, 6), never, "SMITH"],
].map(([name, ...rest], i) => [name, String(i + 1).padStart(8, "0"), ...rest]);

const tables = {
  TBTCO: table(
    "JOBNAME JOBCOUNT STATUS SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME ENDDATE ENDTIME SDLUNAME AUTHCKNAM AUTHCKMAN PERIODIC PRDMINS PRDHOURS PRDDAYS PRDWEEKS PRDMONTHS CALENDARID EMERGMODE EVENTID EVENTPARM JOBCLASS EXECSERVER REAXSERVER WPNUMBER WPPROCID JOBLOG TGTSRVGRP PRDBEHAV EOMCORRECT CALCORRECT LASTSTRTDT LASTSTRTTM",
    runs.map(([name, count, status, start, end, user]) => [
      name,
      count,
      status,
      ...start,
      ...start,
      ...end,
      user,
      user,
      "100",
      "",
      "00",
      "00",
      "000",
      "00",
      "00",
      "",
      "",
      "",
      "",
      "C",
      "",
      server,
      107,
      name === "Z_DEAD" ? 999 : 4711,
      "",
      "",
      "",
      0,
      "",
      ...never,
    ]),
  ),
  TBTCP: table(
    "JOBNAME JOBCOUNT STEPCOUNT PROGNAME VARIANT AUTHCKNAM LISTIDENT STATUS",
    runs.map(([name, count, status, , , user]) => [
      name,
      count,
      1,
      "ZREPORT",
      "",
      user,
      "0000000000",
      status,
    ]),
  ),
  TSP01: table(
    "RQIDENT RQCLIENT RQOWNER RQCRETIME RQDELTIME",
    times(60, (i) => [i + 100, "100", "MILLER", `${stamp(25 + (i % 5), 9, i)}00`, `${stamp(50)}00`]),
  ),
  EDIDC: table(
    "MANDT DOCNUM STATUS DIRECT MESTYP SNDPRN RCVPRN CREDAT CRETIM MAXSEGNUM",
    times(300, (i) => [
      i % 3 ? "100" : "200",
      String(i + 1).padStart(16, "0"),
      i % 10 ? "53" : "51",
      "2",
      "ORDERS",
      "THEM",
      "US",
      ...at(-i, 9),
      `00000${1 + (i % 4)}`,
    ]),
  ),
  EDID4: table("MANDT SEGNAM DTINT2 SDATA", [["100", "E1EDK01", 100, "secret"]]),
  BDCP2: table(
    "MANDT MESTYPE PROCESS CRETIME",
    times(90, (i) => ["100", "MATMAS", i % 2 ? "X" : "", stamp(-10 * (i % 9), 8, i)]),
  ),
  SXMSPMAST: table(
    "PID MSGSTATE ADAPT_STAT ITFACTION INITTIMEST",
    times(7, (i) => ["CENTRAL", "003", "000", "DEL", `${stamp(30, i)}.1234567`]),
  ),
};
tables.SXMSPMAST2 = tables.SXMSPMAST;
const failure = {
  enterdate: "20260331",
  entertime: "030000",
  msgid: "ZZ",
  msgno: "001",
  msgtype: "E",
  text: 'No "file", for\nSMITH',
};
const megabytes = (count) => count * 2 ** 20;
const system = {
  tables,
  zone: "CET",
  clusters: ["EDID4"],
  logs: { [`${awkward}/00020520`]: [{ ...failure, msgtype: "S" }, failure] },
  processes: {
    [server]: [
      { wp_no: "**", wp_index: 107, wp_itype: 4, wp_typ: "ARP", wp_pid: "4711", wp_istatus: 4 },
      { wp_no: "8", wp_typ: "BGD", wp_pid: "4712", wp_istatus: 2 },
      { wp_no: "0", wp_typ: "DIA", wp_pid: "1" },
    ],
  },
};

describe("the ABAP extractor", () => {
  const { cwd, run, json, write, path, attempt } = workplace();
  let extract, whole;
  // Only the tests of sizes have a catalog.
  const attend = (changes) => extract({ ...system, ...changes, screen: { p_sizes: "", ...changes.screen } });
  const textOf = async (changes) => Object.values((await attend(changes)).files)[0];
  const save = (file, { columns, rows }) =>
    write(
      `${file}.csv`,
      [columns, ...rows]
        .map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join())
        .join("\n"),
    );
  const asOfTheExtract = ["--tz", "Europe/Berlin", "--now", "2026-03-31T07:00", "--whole", "all"];
  const folder = async (name, ...texts) => {
    mkdirSync(path(name));
    for (const [i, text] of texts.entries()) write(`${name}/${i}.txt`, await text);
    return name;
  };
  const history = (name) => {
    run("history", "add", name, "--history", `${name}.db`);
    return `${name}.db`;
  };
  const coverageOf = ({ inputs }, name) => {
    const input = inputs.find(({ table }) => table === name);
    return `${input.coverage}: ${input.coverage_reason}`;
  };
  const warningsOf = (report) => report.warnings.map(({ message }) => message).join("\n");
  const few = {
    ...tables,
    TBTCO: { ...tables.TBTCO, rows: tables.TBTCO.rows.slice(-30) },
    TBTCP: { ...tables.TBTCP, rows: tables.TBTCP.rows.slice(-30) },
  };
  before(async () => {
    extract = await transpile(run("extractor"), cwd);
    whole = await textOf({});
    write("whole.txt", whole);
  });

  for (const version of ["v702", "v758"]) {
    it(`has the syntax of ${version}, as an abapGit package`, () => {
      run("extractor", "--abapgit", `${version}.zip`);
      execFileSync("unzip", ["-q", "-d", version, `${version}.zip`], { cwd });
      mkdirSync(path(`${version}/sap`));
      writeSystem(path(`${version}/sap`));
      const rules = [
        "parser_error",
        "parser_702_chaining",
        "check_syntax",
        "unknown_types",
        "structure",
        "uncaught_exception",
        "unused_variables",
        "unused_methods",
        "xml_consistency",
        "7bit_ascii",
        "modify_only_own_db_tables",
      ];
      write(
        `${version}/abaplint.json`,
        JSON.stringify({
          global: { files: "/src/*" },
          dependencies: [{ folder: "/sap", files: "/*" }],
          syntax: { version, errorNamespace: "." },
          rules: { ...Object.fromEntries(rules.map((rule) => [rule, true])), line_length: { length: 72 } },
        }),
      );
      const { stdout } = spawnSync(tool("abaplint"), { cwd: path(version), encoding: "utf8" });
      assert.match(stdout, /abaplint: 0 issue\(s\) found, [1-9]/);
      assert.equal(
        readFileSync(path(`${version}/src/zbasiscope_extract.prog.abap`), "utf8"),
        run("extractor"),
      );
    });
  }

  it("gives the report of the same tables as exports", () => {
    mkdirSync(path("exports"));
    for (const name of ["TBTCO", "TBTCP", "TSP01", "EDIDC", "BDCP2"]) save(`exports/${name}`, tables[name]);
    save("exports/SXMSPMAST", {
      ...tables.SXMSPMAST,
      rows: [...tables.SXMSPMAST.rows, ...tables.SXMSPMAST2.rows],
    });
    save(
      "exports/processes",
      table("INSTANCE WP_NO WP_TYP WP_PID WP_STATUS", [
        [server, 107, "BTC", 4711, "Run"],
        [server, 8, "BTC", 4712, "Wait"],
      ]),
    );
    save(
      "exports/log",
      table("JOBNAME JOBCOUNT LINENUMBER ENTERDATE ENTERTIME MSGID MSGNO MSGTYPE MSGV1", [
        [awkward, "00020520", 2, "20260331", "030000", "ZZ", "001", "E", 'No "file", for SMITH'],
      ]),
    );
    const expected = json("report", "exports", ...asOfTheExtract);
    const actual = json("report", "whole.txt");
    assert.deepEqual(
      [actual.system, actual.zone, actual.as_of],
      ["PRD", "Europe/Berlin", "2026-03-31T07:00:00"],
    );
    assert.deepEqual(actual.warnings, []);
    assert.deepEqual(findingsOf(actual), findingsOf(expected));
    assert.ok(findingsOf(actual).includes("job.stale_running Z_DEAD"));
    assert.deepEqual(
      actual.findings.find(({ subject }) => subject === awkward),
      expected.findings.find(({ subject }) => subject === awkward),
    );
    // Counts have no time of day, so a rate goes by whole days.
    const ofDays = (metrics) =>
      Object.entries(metrics).filter(
        ([key]) => !/spool.requests_per_day|spool.range_runs_out|spool.retention/.test(key),
      );
    // The segments of IDocs are spread evenly over their days, which moves a few of them across a cut-off.
    const isSpread = ([key]) => /^(plan|forecast).*bytes/.test(key);
    assert.deepEqual(
      ofDays(actual.metrics).filter((each) => !isSpread(each)),
      ofDays(expected.metrics).filter((each) => !isSpread(each)),
    );
    for (const [key, bytes] of ofDays(expected.metrics).filter(isSpread))
      assert.ok(Math.abs(actual.metrics[key] - bytes) <= bytes / 100, key);
    assert.equal(actual.metrics["idocs.segments"], 75 * (1 + 2 + 3 + 4));
    assert.equal(actual.metrics["messages.rows"], 14);
    assert.doesNotMatch(whole, /secret/);
  });

  it("notes what is absent, refused or fails, and goes on", async () => {
    const lacking = {
      columns: tables.TSP01.columns.slice(0, 4),
      rows: tables.TSP01.rows.map((row) => row.slice(0, 4)),
    };
    const text = await textOf({
      tables: { ...few, TSP01: lacking },
      refused: ["EDIDC"],
      broken: ["BDCP2"],
      lacks: ["TH_WPINFO"],
    });
    for (const line of [
      "BALHDR,absent",
      "EDID4,uncountable",
      "EDIDC,refused",
      "BDCP2,failed",
      "PROCESSES,failed",
      "TBTCO,30",
    ])
      assert.ok(text.includes(`\n#table,${line},`), line);
    const report = json("report", write("part.txt", text));
    assert.match(
      warningsOf(report),
      /PROCESSES is missing[^]*TSP01 lacks .* RQDELTIME[^]*BDCP2 is missing[^]*may not display them: EDIDC/,
    );
    assert.equal(report.metrics["idocs.rows"], undefined);
    assert.equal(report.metrics["spool.requests"], 60);
  });

  it("does not call a job dead that started after the processes were listed", async () => {
    const late = tables.TBTCO.rows
      .at(-2)
      .map((cell) => ({ Z_DEAD: "Z_JUST", 20260329: "20260331", "010000": "070005" })[cell] ?? cell);
    const report = json(
      "jobs",
      write(
        "late.txt",
        await textOf({ tables: { TBTCO: { ...few.TBTCO, rows: [...few.TBTCO.rows, late] } } }),
      ),
    );
    assert.deepEqual(
      findingsOf(report).filter((each) => each.includes("running")),
      ["job.stale_running Z_DEAD"],
    );
  });

  it("reads no table without the function that checks the authorisation", async () => {
    const { files, native } = await extract({
      ...system,
      tables: few,
      lacks: ["VIEW_AUTHORITY_CHECK"],
      refused: ["S_TCODE", "S_TABU_SQL"],
    });
    assert.doesNotMatch(Object.values(files)[0], /#data/);
    assert.deepEqual(native, []);
  });

  it("writes an empty system", async () => {
    const empty = Object.fromEntries(
      Object.entries(tables).map(([name, { columns }]) => [name, { columns, rows: [] }]),
    );
    const report = json("report", write("empty.txt", await textOf({ tables: empty })));
    assert.deepEqual([report.metrics["jobs.rows"], report.findings], [0, []]);
  });

  it("keeps to the selection, and downloads in dialog", async () => {
    const { files } = await attend({
      sy: { batch: "" },
      screen: { p_all: "", p_hide: "X", p_spool: "", p_since: "20260331" },
    });
    assert.deepEqual(Object.keys(files), ["C:\\basiscope_PRD_20260331_070000.txt"]);
    const [text] = Object.values(files);
    assert.doesNotMatch(text, /MILLER|SMITH|TSP01/);
    const report = json("report", write("selected.txt", text));
    assert.deepEqual(
      ["jobs.rows", "jobs.steps", "idocs.rows"].map((key) => report.metrics[key]),
      [6, 6, 200],
    );
    assert.equal(coverageOf(report, "EDIDC"), "selection: only client 100");
    assert.equal(coverageOf(report, "TBTCO"), "selection: only the runs since 2026-03-31");
  });

  it("is refused when it is cut off, changed or of a later version", () => {
    for (const [text, cause] of [
      [whole.slice(0, whole.indexOf("\n", whole.length / 2) + 1), /cut off/],
      [whole.replace(/^Z_POLL.*\n/m, ""), /gives 20,522 rows of TBTCO, and it has 20,521/],
      [whole.replaceAll(",", ";"), /changed by another program/],
      [whole.replace("extract,2", "extract,3"), /has version 3/],
      [whole + whole, /follows the end/],
    ]) {
      const { status, stderr } = attempt(["report", write("bad.txt", text)]);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });

  it("takes a folder of several systems and days into a history in one call", async () => {
    mkdirSync(path("daily"));
    write("daily/b.txt", whole);
    write("daily/a.txt", await textOf({ sy: { datum: "20260401" }, screen: { p_since: "20260331" } }));
    assert.equal(json("report", "daily").metrics["idocs.rows"], 300);
    write("daily/c.txt", await textOf({ tables: few, zone: "UTC", sy: { sysid: "QAS" } }));
    assert.match(attempt(["report", "daily"]).stderr, /it is of QAS/);
    run("history", "add", "daily", "--history", "h.db");
    assert.deepEqual(
      rowsOf(json("history", "list", "h.db"), "systems").map(({ system: name, as_of: time, zone }) => [
        name,
        time,
        zone,
      ]),
      [
        ["PRD", "2026-04-01T07:00:00", "Europe/Berlin"],
        ["QAS", "2026-03-31T07:00:00", "UTC"],
      ],
    );
    const { metrics } = json("plan", "h.db", "--system", "PRD", "--keep", "jobs=0");
    assert.equal(metrics["plan.jobs.removable_rows"], 20_520);
    assert.match(run("history", "add", "daily/a.txt", "--history", "h.db"), /has all of this already/);
  });

  const jobs = { TBTCO: few.TBTCO, TBTCP: few.TBTCP };
  const sentTo = ({ statements }, name) => statements.filter((each) => each.table === name);
  const fetched = (done, name) => sentTo(done, name).reduce((sum, { rows }) => sum + rows, 0);
  const fileOf = (name, { files }) => write(name, Object.values(files)[0]);
  const pick = ({ metrics }, pattern) => Object.entries(metrics).filter(([key]) => pattern.test(key));

  it("writes under a hidden name, and gives the file its own only at the end", async () => {
    const done = await attend({ tables: few, screen: { p_folder: "/out" } });
    assert.deepEqual(Object.keys(done.files), ["/out/basiscope_PRD_20260331_070000.txt"]);
    assert.deepEqual(done.opened, [
      { name: "/out/.basiscope_PRD_20260331_070000.part", statements: 0 },
      { name: "/out/basiscope_PRD_20260331_070000.txt", statements: done.statements.length },
    ]);
  });

  describe("on large tables", () => {
    /** 100 days up to 30 March, with a timestamp or a name of its own in each row. */
    const moment = (i) => stamp(30 - (i % 100), 8, Math.floor(i / 100));
    const large = (count) => ({
      BDCP2: table(
        "MANDT MESTYPE PROCESS CRETIME",
        times(count, (i) => ["100", i % 3 ? "MATMAS" : "DEBMAS", i % 7 ? "X" : "", moment(i)]),
      ),
      SXMSPMAST: table(
        "PID MSGSTATE ADAPT_STAT ITFACTION INITTIMEST",
        times(count, (i) => ["CENTRAL", i % 7 ? "003" : "014", "000", "DEL", `${moment(i)}.1234567`]),
      ),
      TSP01: table(
        "RQIDENT RQCLIENT RQOWNER RQCRETIME RQDELTIME",
        times(count, (i) => [
          i + 100,
          "100",
          "MILLER",
          `${moment(i)}00`,
          i % 7 ? `${stamp(38 - (i % 100), 8, i / 100)}00` : "2100010100000000",
        ]),
      ),
      TST01: table(
        "DCLIENT DNAME DPART DSTOTYP DSIZE",
        times(count, (i) => [
          i % 2 ? "100" : "200",
          `${["SPOOL", "JOBLG", "HR'X_"][i % 3]}${String(i).padStart(10, "0")}`,
          1,
          "D",
          2e8 - i,
        ]),
      ),
    });
    const count = 15_000;
    const rows = large(count);
    // Only counts leave it open how many rows of the cut day go.
    const figures =
      /^(spool.(requests|bytes)|joblogs.bytes|messages.(rows|non_final)|plan(?!.cut_day).*_rows)$/;
    const keep = ["--keep", "change_pointers=45", "--keep", "messages=45", "--keep", "spool=45"];
    before(() => {
      mkdirSync(path("raw"));
      for (const name of Object.keys(rows)) save(`raw/${name}`, rows[name]);
    });

    it("gives the figures of the rows, and fetches no more of twice as many", async () => {
      const done = await attend({ tables: rows });
      const report = json("report", fileOf("large.txt", done));
      assert.deepEqual(pick(report, figures), pick(json("report", "raw", ...asOfTheExtract), figures));
      assert.deepEqual(
        pick(json("plan", "large.txt", ...keep), figures),
        pick(json("plan", "raw", ...asOfTheExtract, ...keep), figures),
      );
      assert.equal(report.metrics["messages.rows"], count);
      // Every third row, from the first on.
      assert.equal(report.metrics["spool.bytes"], 5000 * 2e8 - (3 * 4999 * 5000) / 2);
      const twice = await attend({ tables: large(2 * count) });
      // One package, and for each of 100 days up to 4 groups and as many searches for the next day.
      for (const name of Object.keys(rows))
        for (const each of [done, twice]) assert.ok(fetched(each, name) <= 10_000 + 100 * 8, name);
    });

    it("takes few passes where each is slow, and plans only by whole ranges", async () => {
      const seconds = (sql) => (/FROM "?BDCP2/i.test(sql) ? 10 : 0);
      const done = await attend({
        tables: { BDCP2: large(2 * count).BDCP2 },
        seconds,
        sy: { dbsys: "ORACLE" },
      });
      // The first pass and a search, ten days, the ranges from 14, 30, 60 and 90 days, and the rest.
      assert.equal(sentTo(done, "BDCP2").length, 2 + 10 + 4 + 1);
      const kept = history(await folder("ranges", Object.values(done.files)[0]));
      for (const source of ["ranges", kept]) {
        const plan = json("plan", source, "--keep", "change_pointers=45");
        assert.match(warningsOf(plan), /before 2026-03-21 were counted in ranges/);
        // The step ends before the range that begins 60 days before 31 March.
        assert.match(JSON.stringify(plan), /2026-01-29/);
        assert.equal(
          plan.metrics["plan.change_pointers.removable_rows"],
          large(2 * count).BDCP2.rows.filter(([, , isDone, time]) => isDone && time < "20260130").length,
        );
      }
    });

    it("counts beyond 2^31, also where the database cannot sum so far", async () => {
      const text = await textOf({
        tables: { EDIDC: tables.EDIDC, TST01: large(30).TST01 },
        overflows: /SUM/,
        weight: (sql) => (/EDIDC/i.test(sql) ? 2 ** 32 : 1),
      });
      const { metrics } = json("report", write("huge.txt", text));
      assert.equal(metrics["idocs.rows"], 300 * 2 ** 32);
      assert.equal(metrics["spool.bytes"], 10 * 2e8 - (3 * 9 * 10) / 2);
    });

    it("reads TemSe for all clients, as the spool requests are", async () => {
      const text = await textOf({ tables: { TST01: large(30).TST01 }, screen: { p_all: "" } });
      assert.equal(
        json("spool", write("temse.txt", text)).metrics["spool.bytes"],
        10 * 2e8 - (3 * 9 * 10) / 2,
      );
    });
  });

  describe("of IDocs", () => {
    // Every two minutes for 50 days, up to 06:58. ORDERS fail from 03:00 on, and INVOIC has stopped a day ago.
    const idocs = times(36_000, (i) => [i, ...at(31, 6, 58 - 2 * i)])
      .filter(([i]) => i % 2 === 0 || i >= 720)
      .map(([i, day, time]) => {
        const status = i % 2 === 0 && (i < 120 || i === 30_000) ? "51" : "53";
        return [
          "100",
          String(50_000 - i).padStart(16, "0"),
          status,
          "2",
          i % 2 ? "INVOIC" : "ORDERS",
          "THEM",
          "US",
          day,
          time,
          String(1 + (i % 97)).padStart(6, "0"),
        ];
      });
    const record = ([client, number, , , , , , day, time], counter, status, ...message) => [
      client,
      number,
      counter,
      status,
      day,
      time,
      ...message,
      "",
      "",
      "",
    ];
    const traffic = {
      EDIDC: { ...tables.EDIDC, rows: idocs },
      EDIDS: table(
        "MANDT DOCNUM COUNTR STATUS LOGDAT LOGTIM STAMID STAMNO STATXT STAPA1 STAPA2 STAPA3 STAPA4",
        idocs.flatMap((idoc) =>
          idoc[2] === "53"
            ? [record(idoc, 1, "53", "V1", "311", "Saved", "secret")]
            : [
                record(idoc, 1, "51", "V1", "001", "Locked", ""),
                record(idoc, 2, "51", "VG", "204", "No customer &", "4711"),
              ],
        ),
      ),
    };
    const figures = /^idocs.(rows|errors|segments|status_rows)$/;
    const outagesOf = (report) =>
      findingsOf(report)
        .filter((each) => each.startsWith("idoc.outage"))
        .sort();
    const both = ["idoc.outage INVOIC", "idoc.outage ORDERS"];
    let done, expected;
    before(async () => {
      done = await attend({ tables: traffic });
      fileOf("traffic.txt", done);
      mkdirSync(path("idocs"));
      for (const name of Object.keys(traffic)) save(`idocs/${name}`, traffic[name]);
      expected = json("idocs", "idocs", ...asOfTheExtract);
    });

    it("shows the outages and the worklist of the rows, and counts each IDoc once", async () => {
      const kept = history(await folder("traffic", Object.values(done.files)[0]));
      for (const source of ["traffic.txt", kept]) {
        const report = json("idocs", source);
        assert.deepEqual(pick(report, figures), pick(expected, figures));
        assert.deepEqual(outagesOf(report), both);
        assert.deepEqual(rowsOf(report, "idoc_worklist"), rowsOf(expected, "idoc_worklist"));
        assert.match(rowsOf(report, "idoc_worklist")[0].error_text, /No customer 4711/);
      }
      assert.equal(expected.metrics["idocs.errors"], 60 + 1);
      assert.doesNotMatch(Object.values(done.files)[0], /secret/);
      // For two types: 36 days by hour, 51 days, and 97 lengths. The errors add at most five times their number.
      assert.ok(fetched(done, "EDIDC") <= 2 * (36 * 24 + 51 + 97) + 5 * 61);
    });

    it("counts each once beside an export of some of them", () => {
      save("some", { ...traffic.EDIDC, rows: idocs.slice(0, 20) });
      const { metrics } = json("idocs", "traffic.txt", "some.csv");
      assert.deepEqual([metrics["idocs.rows"], metrics["idocs.errors"]], [idocs.length, 61]);
    });

    it("counts each once although they change while they are read", async () => {
      const after = (sql, database) =>
        /MAXSEGNUM/.test(sql) && database.run("UPDATE edidc SET status = '53'");
      const { metrics } = json("idocs", write("moving.txt", await textOf({ tables: traffic, after })));
      assert.equal(metrics["idocs.rows"], idocs.length);
    });

    it("has the messages on a day without the slow counts, and sees no outage in steady traffic", async () => {
      const daily = json(
        "idocs",
        write("weekday.txt", await textOf({ tables: traffic, screen: { p_daily: "X" } })),
      );
      assert.deepEqual(rowsOf(daily, "idoc_worklist"), rowsOf(expected, "idoc_worklist"));
      assert.equal(daily.metrics["idocs.status_rows"], undefined);
      const steady = idocs
        .filter((row) => row[4] === "ORDERS")
        .map((row) => [...row.slice(0, 2), "53", ...row.slice(3)]);
      const text = await textOf({ tables: { ...traffic, EDIDC: { ...traffic.EDIDC, rows: steady } } });
      const report = json("morning", write("steady.txt", text), "--now", "2026-03-31T07:00");
      assert.deepEqual([report.findings, report.rating], [[], "green"]);
    });

    it("gives no green if the database is too slow to count by hour", async () => {
      const steady = idocs
        .map((row) => [...row.slice(0, 2), "53", ...row.slice(3)])
        .filter((row) => row[4] === "ORDERS");
      const seconds = (sql) => (/CRETIM/i.test(sql) && /FROM "?EDIDC/i.test(sql) ? 150 : 0);
      const text = await textOf({
        tables: { ...few, EDIDC: { ...traffic.EDIDC, rows: steady.slice(0, 500) } },
        seconds,
      });
      assert.match(text, /#part,EDIDC,hours,24/);
      const report = json("morning", write("slow.txt", text), "--now", "2026-03-31T07:00");
      assert.match(report.gaps.map(({ question }) => question).join(), /Does EDIDC show failures/);
    });

    it("lists only the newest of very many errors, and counts the others", async () => {
      const failed = idocs.map((row) => [...row.slice(0, 2), "64", ...row.slice(3)]);
      const text = await textOf({ tables: { EDIDC: { ...traffic.EDIDC, rows: failed } } });
      assert.equal(text.match(/,\d{16},/g).length, 5000);
      const report = json("idocs", write("many.txt", text));
      assert.equal(report.metrics["idocs.rows"], idocs.length);
      assert.match(warningsOf(report), /30,640 IDocs in error or waiting are only counted/);
    });
  });

  describe("within its budget", () => {
    const calm = { EDIDC: { ...tables.EDIDC, rows: tables.EDIDC.rows.filter((row) => row[2] === "53") } };
    const queue = table("ARFCDEST ARFCSTATE ARFCDATUM", []);
    const morningOf = (source) => json("morning", source, "--now", "2026-03-31T07:00");

    it("cuts a table short, which is then a selection and frees nothing", async () => {
      const seconds = (sql) => (/WPPROCID/.test(sql) ? 601 : 0);
      const text = await textOf({ seconds, sy: { datum: "20260401" } });
      assert.match(text, /#table,TBTCO,10000,\n#part,TBTCO,cut/);
      const report = json("report", write("short.txt", text));
      assert.equal(coverageOf(report, "TBTCO"), "selection: the extractor stopped at its budget");
      assert.equal(report.metrics["idocs.rows"], 300);
      const kept = history(await folder("short", whole, text));
      assert.equal(json("plan", kept, "--keep", "jobs=0").metrics["plan.jobs.removable_rows"], 20_520);
    });

    it("gives no green while a table that shows failures is left out", async () => {
      const all = { tables: { ...calm, ARFCSSTATE: queue }, screen: { p_jobs: "" } };
      assert.equal(morningOf(write("calm.txt", await textOf(all))).rating, "green");
      const text = await textOf({ ...all, seconds: (sql) => (/FROM "?EDIDC/i.test(sql) ? 3600 : 0) });
      assert.match(text, /#table,ARFCSSTATE,late/);
      for (const source of [await folder("unread", text), history("unread")]) {
        const report = morningOf(source);
        assert.notEqual(report.rating, "green");
        assert.match(JSON.stringify(report), /Does ARFCSSTATE show failures/);
      }
      write("unread/1.txt", await textOf({ ...all, sy: { uzeit: "070001" } }));
      assert.equal(morningOf(history("unread")).rating, "green");
    });

    it("reads the slow counts on Sunday, and misses them on no other day", async () => {
      const on = (datum) => textOf({ tables: few, sy: { datum }, screen: { p_daily: "X" } });
      const week = [];
      for (const day of times(5, (i) => `2026040${5 + i}`)) week.push(await on(day));
      assert.match(week[0], /#selection,X,,00000000[^]*#table,BDCP2,\d/);
      assert.match(week[4], /#selection,X,,20260406[^]*#table,BDCP2,weekly/);
      const kept = history(await folder("week", ...week));
      const report = json("report", kept);
      assert.deepEqual(report.warnings, []);
      assert.match(coverageOf(report, "TBTCO"), /^whole/);
      assert.match(coverageOf(report, "BDCP2"), /^whole/);
      assert.deepEqual([report.metrics["idocs.rows"], report.metrics["messages.rows"]], [300, 14]);
      const morning = json("morning", kept, "--now", "2026-04-09T07:30");
      assert.ok(!findingsOf(morning).some((each) => each.startsWith("input.")));
    });

    it("sees no retention in the few days of a daily run", async () => {
      write("weekday-alone.txt", await textOf({ tables: few, screen: { p_daily: "X" } }));
      assert.equal(json("jobs", "weekday-alone.txt").metrics["jobs.retention_days"], undefined);
      const { findings } = json("plan", "weekday-alone.txt", "--keep", "jobs=14");
      assert.ok(findings.some(({ rule }) => rule === "plan.not_counted"));
    });

    it("does not take the earlier runs for gone when it could not count them", async () => {
      const text = await textOf({
        sy: { datum: "20260404" },
        screen: { p_daily: "X" },
        overflows: /^SELECT JOBNAME, STATUS, COUNT/,
      });
      assert.match(text, /#table,RUNS,failed/);
      const kept = history(await folder("uncounted", whole, text));
      assert.equal(json("plan", kept, "--keep", "jobs=0").metrics["plan.jobs.removable_rows"], 20_520);
    });
  });

  describe("of sizes and settings", () => {
    const sizes = [
      {
        name: "EDIDC",
        records: 300,
        bytes: megabytes(20),
        memory: megabytes(12),
        max_memory: megabytes(15),
        parts: 1,
      },
      {
        name: "BALDAT",
        records: 3e9,
        bytes: megabytes(500_000),
        memory: megabytes(300_000),
        max_memory: megabytes(400_000),
        parts: 4,
      },
    ];
    const hosts = [{ name: "hana1", memory: megabytes(900_000), max_memory: megabytes(1_000_000) }];
    const step = (i, program, variant) => [
      ...few.TBTCP.rows[i].slice(0, 3),
      program,
      variant,
      "DDIC",
      "0",
      "F",
    ];
    const year = times(12, (month) => "1".repeat(new Date(Date.UTC(2026, month + 1, 0)).getUTCDate()));
    const settings = {
      sizes,
      hosts,
      screen: { p_sizes: "X", p_buffer: "X" },
      variants: {
        "RSBTCDEL2/SAP&001": [{ selname: "AGE", kind: "P", low: "14" }],
        "ZREPORT/PAY": [{ selname: "PASSWORD", kind: "P", low: "secret" }],
      },
      modes: { DAY: [{ apserver: server, instname: "D00", host: "sap1", wpnobtc: 6, wpnobtca: 1 }] },
      buffers: [{ name: "TABL", hitratio: "99.5", swap: 0 }],
      tables: {
        ...few,
        TBTCP: { ...few.TBTCP, rows: [step(0, "RSBTCDEL2", "SAP&001"), step(1, "ZREPORT", "PAY")] },
        VARI: table("REPORT", []),
        FUPARAREF: table("FUNCNAME PARAMETER STRUCTURE", [
          ["SAPTUNE_GET_SUMMARY_STATISTIC", "BUFFER_STATISTIC_64", "TUNEBUF"],
        ]),
        TFACS: table(`IDENT JAHR ${times(12, (i) => `MON${String(i + 1).padStart(2, "0")}`).join(" ")}`, [
          ["01", "2026", ...year],
          ["01", "1999", ...year],
        ]),
        RSPCLOGCHAIN: table("CHAIN_ID LOG_ID DATUM ZEIT ANALYZED_STATUS", [
          ["ZSALES", "L1", ...at(31, 1), "R"],
          ["ZSALES", "L0", ...at(1, 1), "G"],
        ]),
        RSPCPROCESSLOG: table(
          "LOG_ID TYPE VARIANTE JOB_COUNT BATCHDATE BATCHTIME STATE STARTTIMESTAMP ENDTIMESTAMP",
          [
            ["L1", 31, "R"],
            ["L0", 1, "G"],
          ].map(([log, day, state]) => [
            log,
            "DTP_LOAD",
            "ZDTP",
            "01000000",
            ...at(day, 1),
            state,
            `${stamp(day, -1)}.0000000`,
            `${stamp(day, 0)}.0000000`,
          ]),
        ),
        BTCOMSET: table("SETNAME STARTDATE STARTTIME ENDDATE ENDTIME MODENAME SETTYPE", [
          ["NORMAL", ...never, never[0], "235959", "DAY", ""],
        ]),
        TSRVGRP: table("GUID GRPNAME", [["0A1B", "NIGHT"]]),
        TSRVLST: table("GUID APPSRVNAME", [["0A1B", server]]),
        NRIV: table("CLIENT OBJECT SUBOBJECT NRRANGENR TOYEAR FROMNUMBER TONUMBER NRLEVEL EXTERNIND", [
          ["100", "RV_BELEG", "", "01", "0000", "0000000001", "0000100000", "00000000000000097000", ""],
        ]),
        TNRO: table("OBJECT BUFFER NOIVBUFFER PERCENTAGE NONRSWAP YEARIND", [
          ["RV_BELEG", "", "00000000", "10.0", "X", ""],
        ]),
        ADMI_RUN: table("DOCUMENT OBJECT CREAT_DATE CREAT_TIME CLIENT STATUS INTERRUPTD NOTGUILTY", [
          ["000001", "IDOC", ...at(-60), "100", "", "", ""],
        ]),
        ADMI_FILES: table("DOCUMENT ARCHIV_KEY CREAT_DATE OBJ_COUNT FILE_SIZE STATUS_FIL STATUS_OPT", [
          ["000001", "000001-001IDOC", at(-60)[0], 5000, 1e8, "2", "0"],
        ]),
      },
    };
    let text;
    before(async () => (text = await textOf(settings)));

    it("brings HANA's sizes, memory and limit into reports and histories", async () => {
      const later = await textOf({ ...settings, sy: { datum: "20260401" } });
      for (const source of [await folder("sizes", text, later), history("sizes")]) {
        const { metrics } = json("report", source);
        assert.equal(metrics["database.bytes"], megabytes(500_020));
        assert.equal(metrics["database.memory_bytes"], megabytes(300_012));
        const plan = json("plan", source, "--keep", "idocs=9999");
        assert.equal(plan.metrics["plan.memory_share_after"].toFixed(2), "0.90");
      }
    });

    it("asks each database's catalog with one SELECT, and no other database", async () => {
      for (const dbsys of ["ORACLE", "MSS", "DB6", "SYBASE"]) {
        const done = await attend({ sizes, tables: {}, screen: { p_sizes: "X" }, sy: { dbsys } });
        assert.match(done.native.join("\n"), dbsys === "SYBASE" ? /^$/ : /^SELECT [^;\n]+$/);
        if (dbsys === "SYBASE") continue;
        const { metrics } = json("database", fileOf("disk.txt", done));
        assert.deepEqual(
          [metrics["database.bytes"], metrics["database.memory_bytes"]],
          [megabytes(500_020), undefined],
        );
      }
    });

    it("brings the schedule, and the variants of clean-up programs alone", () => {
      for (const line of [
        "#table,TFACS,1,",
        "#table,RSPCPROCESSLOG,1,",
        `DAY,${server},D00,sap1,6,1`,
        `0A1B,NIGHT,${server}`,
        "RSBTCDEL2,SAP&001,AGE,P,,,14,",
        `${server},Generic Key,99.5,0`,
      ])
        assert.ok(text.includes(`\n${line}\n`), line);
      assert.doesNotMatch(text, /secret/);
      const report = json("report", write("settings.txt", text));
      for (const finding of [
        "job.chain_blocked ZSALES",
        "number_range.filling RV_BELEG",
        "archive.not_deleted IDOC",
      ])
        assert.ok(findingsOf(report).includes(finding), finding);
      assert.deepEqual(report.skipped_files, []);
      assert.deepEqual(
        report.inputs.filter(({ rejected }) => rejected > 0),
        [],
      );
      assert.equal(coverageOf(report, "RSPCLOGCHAIN"), "selection: only the runs since 2026-03-17");
    });

    it("checks the rights to job logs", async () => {
      assert.match(await textOf({ tables: jobs, refused: ["S_BTCH_JOB"] }), /TBTCJOBLOG,refused,S_BTCH_JOB/);
      const own = write("own.txt", await textOf({ tables: jobs, refused: ["S_BTCH_ADM"] }));
      assert.match(warningsOf(json("jobs", own)), /job logs of client 100 only/);
    });

    it("previews with the database's statistics, and reads no table", async () => {
      const { files, list, statements } = await attend({
        ...settings,
        screen: { p_sizes: "X", p_view: "X" },
      });
      assert.deepEqual(files, {});
      assert.deepEqual([...new Set(statements.map((each) => each.table))].sort(), ["DD02L", "DD03L"]);
      assert.match(list, /TBTCO,to read,under 10 MB[^]*EDIDC,to read,300 rows[^]*BALHDR,absent/);
    });

    it("tests itself on a few rows, and prints none of them", async () => {
      const { files, list, statements } = await attend({
        ...settings,
        tables: { ...settings.tables, TBTCO: tables.TBTCO, TNRO: table("OBJECT BUFFER", []) },
        logs: new Proxy({}, { get: () => [failure] }),
        lacks: ["RZL_GET_BA_DESCR"],
        screen: { ...settings.screen, p_test: "X", p_folder: "/out" },
      });
      assert.deepEqual(files, {});
      assert.ok(statements.every((each) => each.rows <= 3));
      assert.deepEqual(list.match(/\w+(?=,failed)/g), ["TPFID"]);
      assert.match(list, /TBTCO,ok[^]*EDIDC,ok[^]*TNRO,ok, NOIVBUFFER PERCENTAGE[^]*SIZES,ok/);
      assert.doesNotMatch(list, /PRD|MILLER|SMITH|Z_|ORDERS|THEM|hana1/);
    });

    it("names in its manual every table that it reads and every authorisation that it checks", () => {
      const manual = readFileSync(new URL("../../docs/extractor.md", import.meta.url), "utf8");
      const names = run("extractor").matchAll(
        /(?:tab = |twin = |joined = |need_table\( |views = |CHECK OBJECT |FUNCTION )[`']([^`']+)/g,
      );
      const lacking = [...names]
        .flatMap((found) => found[1].split(" "))
        .filter((name) => !manual.split(/[\s,.|]+/).includes(name));
      assert.deepEqual(lacking, []);
    });
  });

  describe("day after day", () => {
    const next = (screen, more = {}) => textOf({ tables: few, sy: { datum: "20260401" }, screen, ...more });
    let first;
    before(async () => (first = await textOf({ tables: few })));

    it("does not let one client replace all, and adds up single clients", async () => {
      const one = await next({ p_all: "" });
      assert.equal(json("report", history(await folder("narrow", first, one))).metrics["idocs.rows"], 300);
      const other = await next({ p_all: "" }, { sy: { datum: "20260401", mandt: "200" } });
      assert.equal(json("report", await folder("clients", one, other)).metrics["idocs.rows"], 300);
      assert.equal(json("report", history("clients")).metrics["idocs.rows"], 300);
    });

    it("keeps the causes of failures and the real names, and knows when it lacks runs", async () => {
      const daily = await next({ p_since: "20260401", p_hide: "X" });
      const kept = history(await folder("kept", first, daily));
      assert.doesNotMatch(run("runs", kept, "--format", "json"), /USER\d/);
      assert.match(run("jobs", kept, "--format", "json"), /ZZ 001/);
      assert.match(coverageOf(json("report", kept), "TBTCO"), /^whole/);
      assert.match(coverageOf(json("report", history(await folder("late", daily))), "TBTCO"), /runs since/);
    });

    it("takes the jobs of the day before when they are refused", async () => {
      const report = json("report", await folder("refused", first, await next({}, { refused: ["TBTCO"] })));
      assert.equal(report.metrics["jobs.rows"], 30);
      assert.match(warningsOf(report), /may not display them: TBTCO/);
    });

    it("passes over an earlier file that is cut off, but not the latest", async () => {
      const later = await next({});
      await folder("cut", first.slice(0, -50), later);
      assert.equal(json("report", "cut").metrics["jobs.rows"], 30);
      assert.match(attempt(["history", "add", "cut", "--history", "cut.db"]).stderr, /0.txt.*cut off/);
      assert.equal(json("report", "cut.db").metrics["jobs.rows"], 30);
      assert.equal(attempt(["report", await folder("cut_last", first, later.slice(0, -50))]).status, 1);
    });

    it("notes a server that does not answer, and logs that cannot be read", async () => {
      const text = await next({}, { logs: {}, processes: { ...system.processes, sap2_PRD_00: [] } });
      assert.match(text, /PROCESSES,failed,sap2_PRD_00[^]*TBTCJOBLOG,failed/);
    });
  });
});
