// Runs the ABAP extractor under abaplint's transpiler, on SQLite. All that SAP would provide is made up here.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SQLiteDatabaseClient } from "@abaplint/database-sqlite";

const packages = fileURLToPath(new URL("node_modules", import.meta.url));
export const tool = (name) => join(packages, ".bin", name);

/** The fields that the report names, as NAME:TYPE:LENGTH. */
const structures = {
  TBTCO: "JOBNAME:C:32 JOBCOUNT:C:8 AUTHCKMAN:C:3 STATUS:C:1",
  TBTC5: "ENTERDATE:D:8 ENTERTIME:T:6 MSGID:C:20 MSGNO:N:3 MSGTYPE:C:1 TEXT:C:200",
  MSXXLIST: "NAME:C:40",
  WPINFO: "WP_NO:C:2 WP_INDEX:I:10 WP_ITYPE:I:3 WP_TYP:C:3 WP_PID:C:8 WP_ISTATUS:I:3 WP_REPORT:C:40",
  RSPARAMS: "SELNAME:C:8 KIND:C:1 SIGN:C:1 OPTION:C:2 LOW:C:45 HIGH:C:45",
  DD25V: "VIEWNAME:C:30",
  DD02L: "TABNAME:C:30 AS4LOCAL:C:1 TABCLASS:C:8 CLIDEP:C:1",
  DD03L: "TABNAME:C:30 FIELDNAME:C:30 AS4LOCAL:C:1 KEYFLAG:C:1 POSITION:N:4 DATATYPE:C:4",
  TTZCU: "TZONESYS:C:6",
};

const method = (name, parameters) => ({ name, parameters });
const returning = (type) => `RETURNING VALUE(result) TYPE REF TO ${type}`;
/** By name: the superclass, types, and static methods. */
const classes = {
  cl_abap_typedescr: [
    "",
    "",
    [method("describe_by_name", `IMPORTING p_name TYPE string ${returning("cl_abap_typedescr")}`)],
  ],
  cl_abap_elemdescr: [
    "cl_abap_typedescr",
    "",
    [method("get_p", `IMPORTING p_length TYPE i p_decimals TYPE i ${returning("cl_abap_elemdescr")}`)],
  ],
  cl_abap_structdescr: [
    "cl_abap_typedescr",
    "TYPES: BEGIN OF part, name TYPE string, type TYPE REF TO cl_abap_elemdescr, END OF part.\nTYPES component_table TYPE STANDARD TABLE OF part WITH DEFAULT KEY.",
    [method("create", `IMPORTING parts TYPE component_table ${returning("cl_abap_structdescr")}`)],
  ],
  cl_abap_tabledescr: [
    "cl_abap_typedescr",
    "",
    [method("create", `IMPORTING row TYPE REF TO cl_abap_structdescr ${returning("cl_abap_tabledescr")}`)],
  ],
  cl_gui_frontend_services: [
    "",
    "",
    [
      method(
        "file_save_dialog",
        "IMPORTING default_file_name TYPE string CHANGING filename TYPE string path TYPE string fullpath TYPE string EXCEPTIONS failed",
      ),
      method(
        "gui_download",
        "IMPORTING filename TYPE string codepage TYPE clike CHANGING data_tab TYPE STANDARD TABLE EXCEPTIONS failed",
      ),
    ],
  ],
};

const abapXml = (values) =>
  `<?xml version="1.0" encoding="utf-8"?><abapGit version="v1.0.0"><asx:abap xmlns:asx="http://www.sap.com/abapxml" version="1.0"><asx:values>${values}</asx:values></asx:abap></abapGit>`;

/** The dictionary and the classes, as files of abapGit. */
export function writeSystem(source) {
  const types = { C: "CHAR", D: "DATS", T: "TIMS", N: "NUMC", I: "INT4" };
  for (const [name, fields] of Object.entries(structures)) {
    const parts = fields
      .split(" ")
      .map((field) => field.split(":"))
      .map(
        ([field, type, length]) =>
          `<DD03P><FIELDNAME>${field}</FIELDNAME><KEYFLAG>X</KEYFLAG><INTTYPE>${type}</INTTYPE><DATATYPE>${types[type]}</DATATYPE><LENG>${length}</LENG></DD03P>`,
      );
    writeFileSync(
      join(source, `${name.toLowerCase()}.tabl.xml`),
      abapXml(
        `<DD02V><TABNAME>${name}</TABNAME><TABCLASS>TRANSP</TABCLASS></DD02V><DD03P_TABLE>${parts.join("")}</DD03P_TABLE>`,
      ),
    );
  }
  writeFileSync(
    join(source, "timestamp.dtel.xml"),
    abapXml(
      "<DD04V><ROLLNAME>TIMESTAMP</ROLLNAME><DATATYPE>DEC</DATATYPE><LENG>15</LENG><DECIMALS>0</DECIMALS></DD04V>",
    ),
  );
  const writeClass = (name, parent, definition, methods) =>
    writeFileSync(
      join(source, `${name}.clas.abap`),
      `CLASS ${name} DEFINITION PUBLIC ${parent && `INHERITING FROM ${parent}`}.\nPUBLIC SECTION.\n${definition}\nENDCLASS.\nCLASS ${name} IMPLEMENTATION.\n${methods.map((each) => `METHOD ${each}.\nENDMETHOD.`).join("\n")}\nENDCLASS.\n`,
    );
  for (const [name, [parent, own, methods]] of Object.entries(classes))
    writeClass(
      name,
      parent,
      [own, ...methods.map((each) => `CLASS-METHODS ${each.name} ${each.parameters}.`)].join("\n"),
      methods.map((each) => each.name),
    );
  writeClass(
    "cx_root",
    "",
    "DATA previous TYPE REF TO cx_root.\nMETHODS get_text RETURNING VALUE(result) TYPE string.",
    ["get_text"],
  );
  for (const name of ["cx_no_check", "cx_sql_exception", "cx_sy_conversion_error", "cx_sy_move_cast_error"])
    writeClass(name, "cx_root", "", []);
  writeClass(
    "cl_sql_statement",
    "",
    `METHODS execute_query IMPORTING statement TYPE string ${returning("cl_sql_result_set")} RAISING cx_sql_exception.`,
    ["execute_query"],
  );
  writeClass(
    "cl_sql_result_set",
    "",
    "METHODS set_param_table IMPORTING itab_ref TYPE REF TO data.\nMETHODS next_package.\nMETHODS close.",
    ["set_param_table", "next_package", "close"],
  );
}

/** Gives a function that runs the report on a system, and resolves to what it has done. */
export async function transpile(report, folder) {
  const source = join(folder, "src");
  mkdirSync(source);
  symlinkSync(packages, join(folder, "node_modules"));
  writeSystem(source);
  // The transpiler has no selection screen. A test sets its fields, and the labels have no use.
  const fields = [...new Set(report.match(/\bp_[a-z]+\b(?= TYPE| '| \d)/g))];
  const withoutScreen = report.replace(
    /^INITIALIZATION\.[^]*?(?=^START-OF-SELECTION\.\n)(.*\n)/m,
    `$1  WRITE '@KERNEL globalThis.select({${fields.join()}});'.\n`,
  );
  // Nor does it say which authorisation is checked.
  const withObjects = withoutScreen.replace(
    /AUTHORITY-CHECK OBJECT '(\w+)'/g,
    `WRITE '@KERNEL globalThis.checkedObject = "$1";'.\n$&`,
  );
  writeFileSync(join(source, "zextract.prog.abap"), withObjects);
  writeFileSync(
    join(folder, "abap_transpile.json"),
    JSON.stringify({
      input_folder: "src",
      output_folder: "out",
      write_unit_tests: false,
      options: { unknownTypes: "compileError", addCommonJS: true },
    }),
  );
  execFileSync(tool("abap_transpile"), { cwd: folder, encoding: "utf8" });
  // The transpiler refuses a second package, so its loop is replaced by one that fetches them in turn.
  const program = join(folder, "out/project/zextract.prog.mjs");
  const onePackage =
    /if \((\w+)\.array\(\)\.length > (.+)\) \{\n.*PACKAGE SIZED.*\n.*\n.*target: (\w+), lines: true\}\);\n\s*\{/;
  const code = readFileSync(program, "utf8");
  if (!onePackage.test(code)) throw new Error("The transpiler has changed its SELECT loop.");
  writeFileSync(program, code.replace(onePackage, "for (const _ of globalThis.packages($1, $2, $3)) {"));
  const address = (file) => pathToFileURL(join(folder, "out", file)).href;
  await import(address("init.mjs"));
  let runs = 0;
  return async (system) => {
    const done = { files: {}, opened: [], list: "", statements: [], native: [] };
    await setUp(system, done);
    // Each run needs the report's variables anew.
    await (await import(`${address("project/zextract.prog.mjs")}?${runs++}`)).$main();
    await globalThis.abap.context.databaseConnections.DEFAULT.disconnect();
    return done;
  };
}

const clientFields = ["MANDT", "MANDANT", "CLIENT", "DCLIENT"];
/** The types that the report tells apart. All other fields are CHAR. */
const fieldTypes = {
  DATS: /^(CREDAT|LOGDAT|ALDATE|ALDATE_DEL|CRDAT|DATUM|ARFCDATUM)$/,
  DEC: /TIMEST$|^TID$/,
  INT4: /^(DSIZE|DTINT2)$/,
  NUMC: /^(MAXSEGNUM|CREA_TIME)$/,
};
const typeOf = (field) => Object.keys(fieldTypes).find((type) => fieldTypes[type].test(field)) ?? "CHAR";

async function openDatabase({ tables, clusters = [], zone = "UTC", broken = [] }) {
  const database = new SQLiteDatabaseClient();
  await database.connect();
  const names = Object.keys(tables);
  const fieldsOf = (name) => tables[name].columns;
  const all = {
    ...tables,
    TTZCU: { columns: ["TZONESYS"], rows: [[zone]] },
    DD02L: {
      columns: ["TABNAME", "AS4LOCAL", "TABCLASS", "CLIDEP"],
      rows: names.map((name) => [
        name,
        "A",
        clusters.includes(name) ? "CLUSTER" : "TRANSP",
        clientFields.includes(fieldsOf(name)[0]) ? "X" : "",
      ]),
    },
    DD03L: {
      columns: ["TABNAME", "FIELDNAME", "AS4LOCAL", "KEYFLAG", "POSITION", "DATATYPE"],
      rows: names.flatMap((name) =>
        fieldsOf(name).map((field, i) => [name, field, "A", i < 2 ? "X" : "", i + 1, typeOf(field)]),
      ),
    },
  };
  for (const [name, { columns, rows }] of Object.entries(all)) {
    if (broken.includes(name)) continue;
    await database.execute(
      `CREATE TABLE "${name.toLowerCase()}" (${columns.map((field) => `"${field.toLowerCase()}" COLLATE RTRIM`).join()})`,
    );
    const insert = database.sqlite.prepare(
      `INSERT INTO "${name.toLowerCase()}" VALUES (${columns.map(() => "?")})`,
    );
    database.sqlite.run("BEGIN");
    for (const row of rows) insert.run(row);
    database.sqlite.run("COMMIT");
    insert.free();
  }
  return database;
}

async function setUp(system, done) {
  const { files } = done;
  const { abap } = globalThis;
  const { Classes, types } = abap;
  const sy = abap.builtin.sy.get();
  const text = (value) => value.get().trimEnd();
  const answer = (succeeds) => void sy.subrc.set(succeeds ? 0 : 1);
  const database = (abap.context.databaseConnections.DEFAULT = await openDatabase(system));
  abap.console = { add: (more) => (done.list += more), isEmpty: () => !done.list };
  abap.context.console = abap.console;

  // Time passes only by what `system.seconds` says that a statement costs.
  let seconds = 0;
  abap.statements.getTime = ({ stamp } = {}) =>
    stamp?.set(new Date(Date.UTC(2026, 2, 31, 5, 0, seconds)).toISOString().replace(/\D/g, "").slice(0, 14));
  const select = database.select.bind(database);
  database.select = async ({ select: statement }) => {
    // The transpiler quotes a dynamic join as if it were a name and a dynamic field as if it were a text,
    // and SQLite wants commas in an order.
    const sql = statement
      .replace(/^SELECT \('(\w+)'\)/, "SELECT $1")
      .replace(/FROM "([^"]* [^"]*)"/, "FROM $1")
      .replace(/ORDER BY (.*DESCENDING) (?=\w)/, "ORDER BY $1, ");
    if (system.overflows?.test(sql)) throw new Classes.CX_SY_DYNAMIC_OSQL_SEMANTICS();
    const { rows } = await select({ select: sql });
    done.statements.push({ table: /FROM "?([\w/]+)/.exec(sql)[1].toUpperCase(), sql, rows: rows.length });
    seconds += system.seconds?.(sql) ?? 0;
    system.after?.(sql, database.sqlite);
    const inLowerCase = (row) => Object.entries(row).map(([field, value]) => [field.toLowerCase(), value]);
    // A count can stand for more rows than a test could hold.
    return {
      rows: rows.map((row) => ({
        ...Object.fromEntries(inLowerCase(row)),
        ...(row.cnt && { cnt: row.cnt * (system.weight?.(sql) ?? 1) }),
      })),
    };
  };
  globalThis.packages = function* (all, size, target) {
    for (let first = 0; first < all.array().length; first += size) {
      target.clear();
      for (const row of all.array().slice(first, first + size))
        abap.statements.append({ source: row, target });
      yield;
    }
  };
  for (const [field, value] of Object.entries({
    sysid: "PRD",
    mandt: "100",
    saprl: "702",
    datum: "20260331",
    uzeit: "070000",
    batch: "X",
    dbsys: "HDB",
    ...system.sy,
  }))
    sy[field].set(value);
  globalThis.select = (fields) =>
    Object.entries(system.screen ?? {}).forEach(([field, value]) => fields[field].set(value));

  Classes.CX_ROOT.prototype.get_text = async function () {
    return new types.String().set(this.constructor.name);
  };
  for (const name of [
    "CX_SY_DYN_CALL_ILLEGAL_FUNC",
    "CX_SY_DYNAMIC_OSQL_SEMANTICS",
    "CX_SY_CONVERSION_NO_NUMBER",
  ])
    Classes[name] = Object.defineProperty(class extends Classes.CX_ROOT {}, "name", { value: name });
  const describing = (kind, more) => new types.ABAPObject().set(Object.assign(new Classes[kind](), more));
  Classes.CL_ABAP_TYPEDESCR.describe_by_name = async () =>
    describing("CL_ABAP_ELEMDESCR", { make: () => new types.String() });
  Classes.CL_ABAP_ELEMDESCR.get_p = async () =>
    describing("CL_ABAP_ELEMDESCR", { make: () => new types.Packed({ length: 16, decimals: 0 }) });
  Classes.CL_ABAP_STRUCTDESCR.create = async ({ parts }) =>
    describing("CL_ABAP_STRUCTDESCR", {
      fields: Object.fromEntries(
        parts.array().map((part) => [part.get().name.get().toLowerCase(), part.get().type.get().make()]),
      ),
    });
  Classes.CL_ABAP_TABLEDESCR.create = async ({ row }) =>
    describing("CL_ABAP_TABLEDESCR", { fields: row.get().fields });
  Classes.KERNEL_CREATE_DATA_HANDLE = {
    call: async ({ handle, dref }) => {
      const type = () => new types.Structure(handle.get().fields);
      // The transpiler looks up the rows of a dynamic SELECT under this name.
      abap.DDIC["(SOURCE)"] = { type };
      dref.assign(types.TableFactory.construct(type()));
    },
  };
  Classes.KERNEL_AUTHORITY_CHECK = {
    call: async () => answer(!system.refused?.includes(globalThis.checkedObject)),
  };
  Classes.CL_GUI_FRONTEND_SERVICES.file_save_dialog = async ({ default_file_name: name, fullpath }) =>
    answer(fullpath.set(`C:\\${text(name)}`));
  Classes.CL_GUI_FRONTEND_SERVICES.gui_download = async ({ filename, data_tab: lines }) =>
    answer(
      (files[text(filename)] = lines
        .array()
        .map((line) => `${line.get()}\r\n`)
        .join("")),
    );
  abap.context.datasets = {};
  abap.context.dataset = {
    open: async (name, mode) => {
      const parts = [];
      const content = Buffer.from(files[name] ?? "");
      if (mode !== "INPUT") done.opened.push({ name, statements: done.statements.length });
      return {
        read: async (position, length) => content.subarray(position, position + length),
        size: async () => content.length,
        write: async (_, bytes) => parts.push(bytes),
        close: async () => mode !== "INPUT" && (files[name] = String(Buffer.concat(parts))),
      };
    },
    delete: async (name) => delete files[name],
  };

  const fill = (target, rows = []) => {
    const table = target.getPointer?.() ?? target;
    table.clear();
    for (const values of rows) {
      const row = table.getRowType().clone();
      for (const [field, value] of Object.entries(values)) row.get()[field].set(value);
      table.append(row);
    }
    answer(true);
  };
  Classes.CL_SQL_STATEMENT.prototype.execute_query = async ({ statement }) => {
    done.native.push(text(statement));
    const rows = /M_HOST/.test(text(statement)) ? system.hosts : system.sizes;
    if (!rows) throw new Classes.CX_SQL_EXCEPTION();
    let target;
    return describing("CL_SQL_RESULT_SET", {
      set_param_table: async ({ itab_ref: reference }) => (target = reference.dereference()),
      next_package: async () => fill(target, rows),
    });
  };
  // The report names these two only dynamically.
  for (const [name, fields] of Object.entries({
    SPFID: ["apserver", "instname", "host", "wpnobtc", "wpnobtca"],
    TUNEBUF: ["name", "hitratio", "swap"],
  }))
    abap.DDIC[name] = {
      type: () => new types.Structure(Object.fromEntries(fields.map((field) => [field, new types.String()]))),
    };
  const instances = Object.keys(system.processes ?? {});
  abap.context.RFCDestinations = Object.fromEntries(
    instances.map((name) => [
      name.padEnd(40),
      { call: async (_, { tables }) => fill(tables.buffer_statistic_64, system.buffers) },
    ]),
  );
  abap.FunctionModules = {
    RS_VARIANT_CONTENTS: ({ exporting, tables }) =>
      fill(tables.valutab, system.variants?.[`${text(exporting.report)}/${text(exporting.variant)}`]),
    RZL_GET_BA_DESCR: ({ exporting, tables }) =>
      fill(tables.instance_description_table, system.modes?.[text(exporting.betriebsart_name)]),
    VIEW_AUTHORITY_CHECK: ({ exporting }) => {
      if (system.refused?.includes(text(exporting.view_name)))
        throw new abap.ClassicError({ classic: "no_authority" });
    },
    BP_JOBLOG_READ: ({ exporting, tables }) =>
      fill(tables.joblogtbl, system.logs?.[`${text(exporting.jobname)}/${text(exporting.jobcount)}`]),
    TH_SERVER_LIST: ({ tables }) =>
      fill(
        tables.list,
        instances.map((name) => ({ name })),
      ),
    TH_WPINFO: ({ exporting, tables }) => fill(tables.wplist, system.processes[text(exporting.srvname)]),
  };
  for (const name of system.lacks ?? []) delete abap.FunctionModules[name];
}
