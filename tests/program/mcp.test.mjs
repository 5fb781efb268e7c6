import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { before, describe, it } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { program, workplace } from "./program.mjs";
import { endlessScenario, jobsCsv } from "./support.mjs";

const endless = { name: "buffer_simulate", arguments: { text: endlessScenario } };
const quick = { name: "calc", arguments: { words: ["pipo"] } };

describe("mcp", () => {
  const { cwd, attempt, run, write } = workplace();
  before(() => run("demo", "--save", "sample", "-o", "demo.json"));
  const session = (args, work) => async () => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: program, args: ["mcp", ...args], cwd }));
    const ask = async (name, given = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: given });
      return { text: content[0].text, isError };
    };
    await work(
      ask,
      (await client.listTools()).tools.map(({ name }) => name),
    ).finally(() => client.close());
  };

  it(
    "says which jobs failed and why, and which interfaces fail",
    session(["sample"], async (ask) => {
      assert.match(
        (await ask("jobs", { status: "aborted", since: "24h" })).text,
        /Z_EDI_ORDERS_IN.*CONVT_NO_NUMBER/,
      );
      assert.match((await ask("idocs", { status: "error" })).text, /ORDERS/);
      assert.match((await ask("messages", { status: "open" })).text, /SI_/);
      assert.equal((await ask("calc", { words: ["pipo", "msgs=1000"] })).isError, false);
    }),
  );

  it(
    "offers nothing that writes or names a path, and bounds its answers",
    session(["sample"], async (ask, tools) => {
      assert.ok(tools.includes("history_changes"));
      for (const tool of ["history_add", "history_prune", "collect", "serve", "convert", "demo"])
        assert.ok(!tools.includes(tool));
      for (const given of [
        { words: ["demo.json"] },
        { config: "demo.json" },
        { history: "other.db" },
        { limit: "all" },
      ])
        for (const tool of ["jobs", "history_list"])
          assert.match((await ask(tool, given)).text, /no such argument/);
      for (const tool of tools) assert.ok(Buffer.byteLength((await ask(tool)).text) <= 24 << 10, tool);
      assert.ok(JSON.parse((await ask("runs")).text).table.rows.length <= 50);
    }),
  );

  it(
    "hides names, and cannot be talked out of it",
    session(["sample", "--anonymize"], async (ask, tools) => {
      for (const tool of tools)
        assert.doesNotMatch((await ask(tool)).text, /BATCH_|erpapp|EDI_HUB|ACCOUNTS/, tool);
      assert.match((await ask("spool", { show: "spool_by_owner" })).text, /USER/);
      assert.equal((await ask("spool", { anonymize: false })).isError, true);
      assert.match((await ask("runs", { user: ["JOB_PLANNER"] })).text, /names are hidden/);
      assert.doesNotMatch((await ask("buffer_advise", { show: "statements" })).text, /sample\//);
    }),
  );

  it(
    "reads a file again when it has changed",
    session([write("live.csv", jobsCsv(["OLD"]))], async (ask) => {
      assert.match((await ask("jobs")).text, /OLD/);
      write("live.csv", jobsCsv(["NEWER"]));
      assert.match((await ask("jobs")).text, /NEWER/);
    }),
  );

  it("answers what is no request with an error, and goes on", () => {
    const { stdout } = attempt(["mcp", "sample"], {
      input: '{oops\n[]\n{"jsonrpc":"2.0","id":7,"method":"ping"}\n',
    });
    assert.deepEqual(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).error?.code ?? JSON.parse(line).id),
      [-32700, -32600, 7],
    );
  });

  for (const [revision, options] of [
    ["2026-07-28", { versionNegotiation: { mode: "auto" } }],
    ["2025-11-25", {}],
    ["2025-03-26", { supportedProtocolVersions: ["2025-03-26"] }],
  ])
    it(`serves the official client under ${revision}, which can cancel a call`, async () => {
      const client = new Client({ name: "test", version: "1" }, options);
      await client.connect(new StdioClientTransport({ command: program, args: ["mcp", "sample"], cwd }));
      try {
        assert.equal(client.getNegotiatedProtocolVersion(), revision);
        assert.equal(client.getServerVersion().name, "basiscope");
        const stop = new AbortController();
        const long = client.callTool(endless, { signal: stop.signal });
        assert.ok((await client.listTools()).tools.some(({ name }) => name === "jobs"));
        stop.abort();
        await assert.rejects(long);
        assert.match((await client.callTool({ name: "jobs", arguments: {} })).content[0].text, /Z_EDI/);
      } finally {
        await client.close();
      }
    });

  const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
  const cancel = (requestId) => request(undefined, "notifications/cancelled", { requestId });
  const hello = (protocolVersion) => request("hello", "initialize", { protocolVersion });
  const linesOf = (messages) => messages.map((each) => `${JSON.stringify(each)}\n`).join("");
  /** Everything that the server says to these messages. */
  const repliesTo = (...messages) =>
    attempt(["mcp", "sample"], { input: linesOf(messages) })
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const outcome = ({ id, error }) => `${id} ${error?.code ?? "ok"}`;

  it("answers ping during a call, and nothing to a cancelled one", async (test) => {
    const child = spawn(program, ["mcp", "sample"], { cwd });
    test.after(() => child.kill());
    const exit = once(child, "exit");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const next = async () => outcome(JSON.parse((await lines.next()).value));
    child.stdin.write(
      linesOf([
        request(1, "tools/call", endless),
        request("1", "tools/call", quick),
        request(2, "tools/call", endless),
        request(3, "ping"),
      ]),
    );
    assert.equal(await next(), "3 ok");
    child.stdin.end(linesOf([cancel(2), cancel(99), cancel(1)]));
    // The text "1" is another id than the number.
    assert.equal(JSON.parse((await lines.next()).value).id, "1");
    assert.ok((await lines.next()).done);
    assert.deepEqual(await exit, [0, null]);
  });

  it("takes batches under 2025-03-26, and under no other revision", () => {
    const batch = [
      request(1, "tools/call", quick),
      request(2, "ping"),
      7,
      hello("2025-11-25"),
      request(3, "tools/call", endless),
      cancel(3),
    ];
    const [, empty, replies, ...rest] = repliesTo(hello("2025-03-26"), [], [cancel(9)], batch);
    assert.equal(outcome(empty), "undefined -32600");
    assert.deepEqual(replies.map(outcome).sort(), ["1 ok", "2 ok", "hello -32600", "undefined -32600"]);
    assert.deepEqual(rest, []);
    for (const revision of ["2024-11-05", "2025-06-18", "2025-11-25"])
      assert.deepEqual(repliesTo(hello(revision), batch).map(outcome), ["hello ok", "undefined -32600"]);
  });

  it("holds a request of 2026-07-28 to that revision", () => {
    const meta = (version, capabilities) => ({
      _meta: {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": capabilities,
      },
    });
    const valid = meta("2026-07-28", {});
    const [discovered, listed, future, incomplete, removed, shaken, called] = repliesTo(
      request(1, "server/discover", valid),
      request(2, "tools/list", valid),
      request(3, "tools/list", meta("2099-01-01", {})),
      request(4, "tools/list", meta("2026-07-28")),
      request(5, "ping", valid),
      hello("2026-07-28"),
      request(6, "tools/call", { ...quick, ...valid }),
    );
    assert.deepEqual(discovered.result.supportedVersions, ["2026-07-28"]);
    for (const { result } of [discovered, listed])
      assert.deepEqual([result.ttlMs, result.cacheScope], [0, "private"]);
    for (const { result } of [discovered, listed, called]) {
      assert.equal(result.resultType, "complete");
      assert.equal(result._meta["io.modelcontextprotocol/serverInfo"].name, "basiscope");
    }
    assert.deepEqual([future, incomplete, removed].map(outcome), ["3 -32022", "4 -32602", "5 -32601"]);
    assert.deepEqual(future.error.data, { supported: ["2026-07-28"], requested: "2099-01-01" });
    // That revision has no handshake, so one cannot agree on it.
    assert.equal(shaken.result.protocolVersion, "2025-11-25");
  });
});
