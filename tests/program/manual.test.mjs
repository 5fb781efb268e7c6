// Runs the commands that the manual shows, as they stand, on the sample system, and follows its links.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { before, describe, it } from "node:test";
import { program, workplace } from "./program.mjs";
import { jobsCsv } from "./support.mjs";

const project = new URL("../../", import.meta.url);
const pages = readdirSync(new URL("docs", project), { recursive: true }).filter((name) =>
  name.endsWith(".md"),
);
// These wait for a browser or need a database, and have suites of their own.
const triedElsewhere = /basiscope serve|--dsn/;

// Several pages begin with one of these, and a folder can be saved only once.
const samples = ["basiscope demo --save exports", "basiscope demo --landscape sample"];

const read = (page) => readFileSync(new URL(page, project), "utf8");
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/** Each command, with the lines of output that the page shows for it: those of a block right after it. */
const commandsOf = (page) =>
  [...read(page).matchAll(/^```sh\n(.*?)\n```\n(?:```text\n(.*?)\n```)?/gms)]
    .flatMap(([, block, shown]) =>
      block.split("\n").map((line, index, lines) => ({
        line,
        shown: shown && index === lines.length - 1 ? shown.split("\n") : [],
      })),
    )
    .filter(
      ({ line }) =>
        /^(build\/)?basiscope /.test(line) && !triedElsewhere.test(line) && !samples.includes(line),
    );

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

describe("the manual's links", () => {
  for (const page of [
    "README.md",
    "CHANGELOG.md",
    "ARCHITECTURE.md",
    ...pages.map((name) => `docs/${name}`),
  ]) {
    it(`of ${page} lead somewhere`, () => {
      for (const [, link] of read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
        const target = new URL(link, new URL(page, project));
        assert.ok(existsSync(target), link);
        if (target.hash) assert.ok(anchorsOf(target).includes(target.hash.slice(1)), link);
      }
    });
  }

  it("reach each page from the table of contents", () => {
    for (const name of pages.filter((each) => each !== "README.md"))
      assert.ok(read("docs/README.md").includes(`(${name})`), name);
  });
});

describe("the manual", () => {
  const { cwd, run, path, write } = workplace();
  const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
  before(() => {
    for (const line of samples) run(...line.split(" ").slice(1));
    run("convert", "exports/ST10-1.txt", "-o", "EXPORT.XLSX");
    write("basiscope.toml", `${run("config")}\n[[job]]\nmatch = "Z_FI_*"\nowner = "Receivables"\n`);
    // An earlier state, to compare with.
    write("earlier.csv", jobsCsv(["Z_EARLIER"]));
    run("history", "add", "earlier.csv", "--system", "PRD", "--tz", "Europe/Berlin");
    symlinkSync(dirname(program), path("build"));
    mkdirSync(path("src"));
    cpSync(path("exports/z_sd_order_check.prog.abap"), path("src/z_other.prog.abap"));
  });

  const commands = ["README.md", ...pages.sort().map((name) => `docs/${name}`)].flatMap(commandsOf);
  it("shows commands", () => assert.ok(commands.length > 20));
  for (const { line, shown } of commands) {
    it(line, () => {
      const { status, stdout, stderr } = spawnSync("sh", ["-c", line], { cwd, env, encoding: "utf8" });
      for (const each of shown) assert.ok(squeezed(stdout).includes(squeezed(each)), `${each}\n${stdout}`);
      // The sample is older than a monitor allows.
      if (line.includes("--format checkmk")) assert.match(`${status}: ${stdout}`, /^0: 3 .* old/);
      else if (line.startsWith("basiscope check")) assert.equal(status, 2, stdout);
      else assert.equal(status, 0, stderr);
    });
  }
});
