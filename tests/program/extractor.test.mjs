import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { before, describe, it } from "node:test";
import { tool, transpile } from "./abap.mjs";
import { findingsOf, rowsOf, workplace } from "./program.mjs";

const stamp = (day, hour = 0, minute = 0) =>
  new Date(Date.UTC(2026, 2, day, hour, minute)).toISOString().replace(/\D/g, "").slice(0, 14);
const at = (...time) => [stamp(...time).slice(0, 8), stamp(...time).slice(8)];
const never = ["00000000", "000000"];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const table = (columns, rows) => ({ columns: columns.split(" "), rows });
const awkward = `#Z_"A",Ü;'x'`;
const server = "sap1_PRD_00";

/** The transpiler can fetch only one package. One job fails, and one is active without a process. */
const runs = [
  ...times(6000, (i) => ["Z_POLL", "F", at(10, 0, 5 * i), at(10, 0, 5 * i + 1), "MILLER"]),
  ...times(20, (i) => [awkward, i < 16 ? "F" : "A", at(12 + i, 2), at(12 + i, 3), "SMITH"]),
  ["Z_DEAD", "R", at(29, 1), never, "SMITH"],
  ["Z_ALIVE", "R", at(31, 6), never, "SMITH"],
].map(([name, ...rest], i) => [name, String(i + 1).padStart(8, "0"), ...rest]);

const tables = {
  TBTCO: table(
    "JOBNAME JOBCOUNT STATUS SDLSTRTDT SDLSTRTTM STRTDATE STRTTIME ENDDATE ENDTIME SDLUNAME AUTHCKNAM AUTHCKMAN PERIODIC PRDMINS PRDHOURS PRDDAYS PRDWEEKS PRDMONTHS CALENDARID EMERGMODE EVENTID EVENTPARM JOBCLASS EXECSERVER REAXSERVER WPNUMBER WPPROCID JOBLOG",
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
      7,
      name === "Z_DEAD" ? 999 : 4711,
      "",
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
    "MANDT DOCNUM STATUS DIRECT MESTYP SNDPRN RCVPRN CREDAT MAXSEGNUM",
    times(300, (i) => [
      i % 3 ? "100" : "200",
      String(i + 1).padStart(16, "0"),
      i % 10 ? "53" : "51",
      "2",
      "ORDERS",
      "THEM",
      "US",
      at(-i)[0],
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
const system = {
  tables,
  zone: "CET",
  clusters: ["EDID4"],
  logs: { [`${awkward}/00006020`]: [{ ...failure, msgtype: "S" }, failure] },
  processes: {
    [server]: [
      { wp_no: "7", wp_typ: "BGD", wp_pid: "4711", wp_istatus: 4 },
      { wp_no: "8", wp_typ: "BGD", wp_pid: "4712", wp_istatus: 2 },
      { wp_no: "0", wp_typ: "DIA", wp_pid: "1" },
    ],
  },
};

describe("the ABAP extractor", () => {
  const { cwd, run, json, write, path, attempt } = workplace();
  let extract, whole;
  const textOf = async (changes) => Object.values(await extract({ ...system, ...changes }))[0];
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
      const rules = [
        "parser_error",
        "parser_702_chaining",
        "check_syntax",
        "unknown_types",
        "structure",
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
          syntax: { version, errorNamespace: "^(Z|LCL_|TY_)" },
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
    const save = (name, { columns, rows }) =>
      write(
        `exports/${name}.csv`,
        [columns, ...rows]
          .map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join())
          .join("\n"),
      );
    for (const name of ["TBTCO", "TBTCP", "TSP01", "EDIDC", "BDCP2"]) save(name, tables[name]);
    save("SXMSPMAST", { ...tables.SXMSPMAST, rows: [...tables.SXMSPMAST.rows, ...tables.SXMSPMAST2.rows] });
    save(
      "processes",
      table("INSTANCE WP_NO WP_TYP WP_PID WP_STATUS", [
        [server, 7, "BTC", 4711, "Run"],
        [server, 8, "BTC", 4712, "Wait"],
      ]),
    );
    save(
      "log",
      table("JOBNAME JOBCOUNT LINENUMBER ENTERDATE ENTERTIME MSGID MSGNO MSGTYPE MSGV1", [
        [awkward, "00006020", 2, "20260331", "030000", "ZZ", "001", "E", 'No "file", for SMITH'],
      ]),
    );
    const expected = json(
      "report",
      "exports",
      "--tz",
      "Europe/Berlin",
      "--now",
      "2026-03-31T07:00",
      "--whole",
      "all",
    );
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
    assert.deepEqual(ofDays(actual.metrics), ofDays(expected.metrics));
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
    assert.doesNotMatch(
      await textOf({ tables: few, lacks: ["VIEW_AUTHORITY_CHECK"], refused: ["transactions"] }),
      /#data/,
    );
  });

  it("writes an empty system", async () => {
    const empty = Object.fromEntries(
      Object.entries(tables).map(([name, { columns }]) => [name, { columns, rows: [] }]),
    );
    const report = json("report", write("empty.txt", await textOf({ tables: empty })));
    assert.deepEqual([report.metrics["jobs.rows"], report.findings], [0, []]);
  });

  it("keeps to the selection, and downloads in dialog", async () => {
    const files = await extract({
      ...system,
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
      [whole.replace(/^Z_POLL.*\n/m, ""), /gives 6,022 rows of TBTCO, and it has 6,021/],
      [whole.replaceAll(",", ";"), /changed by another program/],
      [whole.replace("extract,1", "extract,2"), /has version 2/],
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
    assert.equal(metrics["plan.jobs.removable_rows"], 6020);
    assert.match(run("history", "add", "daily/a.txt", "--history", "h.db"), /has all of this already/);
  });

  describe("day after day", () => {
    const next = (screen, more = {}) => textOf({ tables: few, sy: { datum: "20260401" }, screen, ...more });
    const folder = async (name, ...texts) => {
      mkdirSync(path(name));
      for (const [i, text] of texts.entries()) write(`${name}/${i}.txt`, await text);
      return name;
    };
    const history = (name) => {
      run("history", "add", name, "--history", `${name}.db`);
      return `${name}.db`;
    };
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
