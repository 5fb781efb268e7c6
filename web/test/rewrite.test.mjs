// A change of the config gives the wanted values in any layout of TOML, and keeps the comments.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { parse } from "smol-toml";

const entryPoints = [fileURLToPath(new URL("../src/app/config/rewrite.ts", import.meta.url))];
const [{ text: code }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
const { rewritten } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const layouts = {
  headings: `# top
version = 1
[plan] # limits
disk_limit = "1GB" # agreed

# first
[[job]]
match = [ # names
  "A#1", # why
  "B",
]
owner = """
[[job]]
"""
[buffering.tables."Z.*"]
quiet_changes = true
[[ "job" ]]
match = 'C'
[job.more]
"06:00" = 1
# [[job]]`,
  inline: `# top
plan.disk_limit = "1GB" # agreed
job = [ # names
  { match = ["A#1", "B"], owner = "x" }, # why
  { match = "C", more = { "06:00" = 1 } },
]
buffering = { tables = { "Z.*" = { quiet_changes = true } } }
[input] # limits
`,
};
layouts.windows = layouts.headings.replace(/owner = """[^]*?"""/, 'owner = "x"').replaceAll("\n", "\r\n");

const changes = {
  "a new key": (config) => (config.plan.database_limit = "2TB"),
  "another value": (config) => (config.plan.disk_limit = 'a "#" b'),
  "another list": (config) => config.job[0].match.push("D"),
  "a key less": (config) => delete config.job[0].owner,
  "a key beside a table": (config) => (config.job[1].critical = true),
  "a number for a table": (config) => (config.job[1].more = 5),
  "a table for a text": (config) => (config.job[0].owner = { "20:00": 2 }),
  "a new entry": (config) => config.job.push({ match: ["E"], more: { "20:00": 2 } }),
  "an entry less": (config) => config.job.pop(),
  "a new section": (config) => (config.accept = [{ rule: "job.failing" }]),
  "a new named table": (config) => (config.buffering.tables["T 1"] = { quiet_changes: false }),
  "a key above a table": (config) => (config.buffering.servers = 4),
};

const plain = (value) => JSON.parse(JSON.stringify(value));

describe("a rewritten config", () => {
  for (const [layout, text] of Object.entries(layouts)) {
    for (const [name, change] of Object.entries(changes)) {
      it(`with ${layout} takes ${name}`, () => {
        const wanted = parse(text);
        change(wanted);
        const after = rewritten(text, wanted);
        assert.deepEqual(plain(parse(after)), plain(wanted));
        for (const comment of text.match(/# [\w[\]]+/g)) assert.ok(after.includes(comment), comment);
        assert.equal(/[^\r]\n/.test(after), layout !== "windows");
      });
    }
  }

  it("differs only in the line that has changed", () => {
    const text = "[plan]  # mine\n  database_limit='2TB'\ndisk_limit = '1GB' # agreed\n\n\n# end\n";
    const after = rewritten(text, { plan: { database_limit: "2TB", disk_limit: "3GB" } });
    assert.equal(after, text.replace("'1GB'", '"3GB"'));
  });
});
