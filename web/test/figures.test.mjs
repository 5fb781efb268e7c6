// Holds the JSON of basiscope.html equal to the program's. release/try runs it, with PAGE set. CASES may list folders,
// each with a cases.json of command lines that run in it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { launchBrowser } from "./browser.mjs";
import { ask, watchWorkers } from "./engine.mjs";
import { folder, pageAddress, see } from "./user.mjs";

execFileSync(process.env.BASISCOPE, ["demo", "--save", "exports", "--format", "json"], {
  cwd: folder,
  stdio: "ignore",
});
const ofSample = [
  "demo",
  "report exports --tz Europe/Berlin",
  "report exports --anonymize",
  "morning exports",
  "plan exports --keep idocs=30 --budget 400GB",
  "schedule replay exports --add-processes 1",
  "schedule window exports --length 2h",
  "calc pipo payload=10..80 --sweep retention",
].map((line) => ({ name: line, args: line.split(" ") }));
ofSample.push({
  name: "a history",
  before: [
    ["history", "add", "exports", "--system", "DEM", "--tz", "Europe/Berlin", "--history", "{tmp}/h.db"],
  ],
  args: ["report", "{tmp}/h.db"],
});
writeFileSync(join(folder, "cases.json"), JSON.stringify(ofSample));
const history = join(folder, "h.db");

function filesAt(cwd, path) {
  if (!statSync(join(cwd, path)).isDirectory()) return { [path]: readFileSync(join(cwd, path)) };
  return Object.assign({}, ...readdirSync(join(cwd, path)).map((name) => filesAt(cwd, `${path}/${name}`)));
}

/** A command line as the question and the files that the page would have. */
function translated(catalog, cwd, args) {
  const command = catalog.commands.find(({ name }) => [args[0], args.slice(0, 2).join("/")].includes(name));
  const words = args.slice(command.name.split("/").length);
  const [call, files] = [{ options: {}, words: [] }, {}];
  while (words.length > 0) {
    const word = words.shift();
    const option = command.options.find(({ name }) => word === `--${name}`);
    if (word === "--history") words.shift();
    else if (word === "--strict" || word.startsWith("{tmp}")) continue;
    else if (word === "--from")
      Object.assign(files, filesAt(cwd, words.shift()), void (call.options.from = true));
    else if (option?.value === "") call.options[option.name] = true;
    else if (option?.value === "FILE")
      call.options[option.name] = readFileSync(join(cwd, words.shift()), "utf8");
    else if (option) (call.options[option.name] ??= []).push(words.shift());
    else if (command.name === "calc") call.words.push(word);
    else if (command.name !== "buffer/simulate") Object.assign(files, filesAt(cwd, word));
    else {
      call.files = [{ name: word, text: readFileSync(join(cwd, word), "utf8") }];
      for (const name of readdirSync(join(cwd, dirname(word)))) Object.assign(files, filesAt(cwd, name));
    }
  }
  return [files, { kind: "command", command: command.name, call }];
}

/** Two libraries of mathematics may differ in the last digits, and the page's config has no path. */
const parsed = (text) =>
  JSON.parse(String(text).replaceAll(history, "h.db"), (key, value) =>
    (key === "config" && typeof value === "string") ||
    (typeof value === "string" && /^The config (is|came) /.test(value))
      ? "config"
      : typeof value === "number" && !Number.isInteger(value)
        ? Number(value.toPrecision(9))
        : value,
  );

describe("basiscope.html gives the program's figures", () => {
  let browser, page, catalog;
  before(async () => {
    browser = await launchBrowser();
    page = await browser.newPage();
    await watchWorkers(page);
    await page.goto(String(pageAddress));
    await see(page, "Drop your exports here");
    catalog = parsed((await ask(page, {}, { kind: "catalog" })).answer);
  });
  after(() => browser.close());

  async function compare(cwd, { before: steps = [], args }) {
    const run = (words) =>
      spawnSync(
        process.env.BASISCOPE,
        [...words.map((word) => word.replace("{tmp}", folder)), "--format", "json"],
        { cwd, maxBuffer: 1 << 28 },
      );
    rmSync(history, { force: true });
    let kept = {};
    for (const step of steps) {
      run(step);
      if (step[1] === "add") {
        const [files, question] = translated(catalog, cwd, step);
        const added = await ask(page, { ...kept, ...files }, { ...question, kind: "history", name: "h.db" });
        if (added.history) kept = { "h.db": added.history };
      } else if (existsSync(history)) kept = { "h.db": readFileSync(history) };
    }
    // The page has no --strict.
    const expected = run(args.filter((word) => word !== "--strict"));
    const [files, question] = translated(catalog, cwd, args);
    const { answer, refusal, breakdown } = await ask(page, { ...kept, ...files }, question);
    assert.equal(breakdown, undefined);
    assert.equal(refusal === undefined, expected.status === 0, `${refusal} ${expected.stderr}`);
    if (answer) assert.deepEqual(parsed(answer), parsed(expected.stdout));
  }

  for (const cwd of [folder, ...(process.env.CASES?.split(delimiter).filter(Boolean) ?? [])]) {
    const cases = JSON.parse(readFileSync(join(cwd, "cases.json"), "utf8"));
    // The page writes no files.
    for (const each of cases.filter(({ args }) => !args.includes("-o")))
      it(`${cwd === folder ? "sample" : basename(cwd)}: ${each.name}`, () => compare(cwd, each));
  }
});
