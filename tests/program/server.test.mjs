import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { endlessScenario, jobsCsv, serve } from "./support.mjs";

const endless = { files: [{ name: "s.toml", text: endlessScenario }] };

describe("the server", () => {
  let server;
  before(async () => (server = await serve("--upload-limit", "1MB")));
  after(() => server.stop());

  /** The status of the answer to these bytes, after which the client sends nothing more. */
  function statusOf(text) {
    return new Promise((resolve, reject) => {
      let answer = "";
      const socket = connect(server.address.port, "127.0.0.1", () => socket.end(text));
      socket.on("data", (data) => (answer += data)).on("error", reject);
      socket.on("close", () =>
        resolve(/"message"/.test(answer) || answer.includes(" 200 ") ? Number(answer.slice(9, 12)) : answer),
      );
    });
  }
  const head = (line, ...more) =>
    [
      `${line} HTTP/1.1`,
      `Host: ${server.address.host}`,
      `Authorization: Bearer ${server.token}`,
      ...more,
      "",
      "",
    ].join("\r\n");
  const workspace = async (body = {}) => (await server.json("POST", "/workspaces", body)).id;
  const uploads = () => readdirSync(join(server.folder, readdirSync(server.folder)[0]));
  const refusal = async (path, body) => {
    const response = await server.send("POST", path, body);
    return `${response.status} ${(await response.json()).error?.message}`;
  };

  it("needs its token, its host and its origin", async () => {
    assert.equal(server.address.hostname, "127.0.0.1");
    const catalog = head("GET /api/v1/catalog");
    assert.equal(await statusOf(catalog), 200);
    assert.equal(await statusOf(catalog.replace(server.token, "0".repeat(32))), 401);
    assert.equal(await statusOf(catalog.replace(server.token, "")), 401);
    assert.equal(await statusOf(catalog.replace("127.0.0.1", "rebound.example")), 403);
    assert.equal(await statusOf(head("GET /api/v1/catalog", "Origin: http://127.0.0.1:1")), 403);
    assert.equal((await fetch(server.address.origin)).status, 401);
    const policy = (await fetch(server.address)).headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-.*frame-ancestors 'none'$/);
    assert.doesNotMatch(policy, /unsafe/);
  });

  it("lets a hundred connections wait while it accepts none", async () => {
    process.kill(server.pid, "SIGSTOP");
    const sockets = Array.from({ length: 100 }, () => connect(server.address.port, "127.0.0.1"));
    try {
      await Promise.all(sockets.map((socket) => once(socket, "connect")));
      assert.ok(sockets.every((socket) => socket.readyState === "open"));
    } finally {
      for (const socket of sockets) socket.destroy();
      process.kill(server.pid, "SIGCONT");
    }
  });

  it("gives the figures of the command line, and describes every route", async () => {
    const words = ["pipo", "msgs=500k"];
    const printed = execFileSync(process.env.BASISCOPE, ["calc", ...words, "--format", "json"]);
    assert.deepEqual(await server.json("POST", "/commands/calc", { words }), JSON.parse(printed));
    const { paths } = await server.json("GET", "/openapi.json");
    const { commands } = await server.json("GET", "/catalog");
    assert.ok(commands.length > 10);
    for (const { name, options } of commands) {
      const { schema } = paths[`/commands/${name}`].post.requestBody.content["application/json"];
      assert.deepEqual(
        Object.keys(schema.properties.options.properties),
        options.map((option) => option.name),
      );
    }
  });

  it("lets no request name a path", async () => {
    const id = await workspace({ sample: true });
    assert.match(await refusal("/commands/report", { words: [server.folder] }), /^400 .*cannot name a path/);
    assert.match(
      await refusal("/commands/calc", { words: ["pipo"], options: { save: "x.toml" } }),
      /^400 .*not a key/,
    );
    assert.match(await refusal("/commands/demo", { options: { save: "x" } }), /^400 /);
    assert.match(
      await refusal("/commands/calc", { words: ["pipo"], options: { from: server.folder } }),
      /^400 /,
    );
    assert.match(
      await refusal("/commands/report", { workspace: id, options: { config: process.env.BASISCOPE } }),
      /^422 .*not valid TOML/,
    );
    assert.match(
      await refusal("/commands/convert", { workspace: id, words: [process.env.BASISCOPE] }),
      /^422 .*none of the given files/,
    );
    const text = `table = [{name='T', buffering='full', key_fields=2}]\nworkload.trace = '${process.env.BASISCOPE}'`;
    assert.match(
      await refusal("/commands/buffer/simulate", { files: [{ name: "s", text }] }),
      /^422 .*none of the given files/,
    );
    assert.match(await refusal("/commands/serve", {}), /^404 /);
    await server.send("PUT", `/workspaces/${id}/files?name=../../outside`, "a,b\n");
    assert.equal(readdirSync(server.folder).length, 1);
    assert.match(uploads().join(), /^\d+$/);
    await server.send("DELETE", `/workspaces/${id}`);
    assert.deepEqual(uploads(), []);
  });

  it("refuses what is malformed, oversized or abandoned, and keeps nothing of it", async () => {
    const put = `PUT /api/v1/workspaces/${await workspace()}/files?name=a`;
    const post = (body) => head("POST /api/v1/commands/calc", `Content-Length: ${body.length}`) + body;
    for (const [status, text] of [
      [400, "nonsense\r\n\r\n"],
      [400, post("{")],
      [400, post("[]")],
      [400, post('{"words":{}}')],
      [400, post('{"rows":-1}')],
      [400, post("[".repeat(100_000))],
      [400, head(put, "Content-Length: 100") + "short"],
      [400, head(put, "Content-Length: -1")],
      [404, head("GET /../../secret")],
      [404, head("GET /api/v1/workspaces/0123456789abcdef")],
      [411, head(put, "Transfer-Encoding: chunked")],
      [415, head(put, "Content-Encoding: gzip", "Content-Length: 1")],
      [413, head(put, "Content-Length: 1048577") + "x".repeat(1048577)],
      [413, head(put, `Content-Length: ${"9".repeat(30)}`)],
      [413, head("POST /api/v1/commands/calc", "Content-Length: 5000000")],
      [431, head("GET /api/v1/catalog", ...Array(5000).fill("X-Filler: 1"))],
      [431, `GET /${"a".repeat(1_000_000)}`],
    ])
      assert.equal(await statusOf(text), status, text.slice(0, 200));
    assert.deepEqual(uploads(), []);
    assert.equal((await server.send("POST", "/commands/calc", { words: ["pipo"] })).status, 200);
  });

  it("changes the config only from its latest state, if the call says what it has changed", async () => {
    const put = async (body) => (await server.send("PUT", "/config", body)).status;
    assert.equal(await put({ base: "", text: "# first" }), 200);
    assert.equal(await put({ base: "", text: "# second" }), 409);
    assert.equal(await put({ base: 1, text: "# second" }), 400);
    const { text } = await server.json("GET", "/config");
    assert.equal(text, "# first\n");
    assert.equal(await put({ base: text, text: "# third\n" }), 200);
    assert.equal((await server.json("GET", "/catalog")).kept_config, "# third\n");
    assert.equal(await put({ text: "" }), 200);
    assert.equal((await server.json("GET", "/config")).text, "");
  });

  it("pages, searches and sorts", async () => {
    const id = await workspace();
    await server.send(
      "PUT",
      `/workspaces/${id}/files?name=jobs`,
      jobsCsv(Array.from({ length: 700 }, (_, i) => `JOB_${"ABCDEFGHIJ"[i % 10]}`)),
    );
    const runs = await server.json("POST", "/commands/runs", {
      workspace: id,
      options: { search: "job_c", sort: "runtime_s", descending: true, offset: "9", limit: "2" },
    });
    // JOB_C has 70 runs, ten of each length from 1 to 7 minutes.
    assert.deepEqual(
      [runs.metrics["runs.rows"], runs.tables.runs.rows.map((row) => row[3])],
      [70, [420, 360]],
    );
    const page = { table: "jobs", search: "job_", sort: "job", descending: true, offset: 1, limit: 2 };
    const jobs = await server.json("POST", "/commands/report", { workspace: id, page });
    assert.deepEqual(
      [jobs.metrics["page.matches"], jobs.tables.jobs.rows.map((row) => row[0])],
      [10, ["JOB_I", "JOB_H"]],
    );
    // A file of the same name replaces it, and nothing of the old one is remembered.
    await server.send("PUT", `/workspaces/${id}/files?name=jobs`, jobsCsv(["JOB_NEW"]));
    assert.equal(
      (await server.json("POST", "/commands/report", { workspace: id, page })).metrics["page.matches"],
      1,
    );
  });

  it("calculates while long work runs, and cancels that", async () => {
    const id = await workspace();
    const left = new AbortController();
    const abandoned = Array.from({ length: 4 }, () =>
      server.send("POST", "/commands/buffer/simulate", endless, { signal: left.signal }).catch(() => "left"),
    );
    await sleep(200);
    assert.equal((await server.send("POST", "/commands/calc", { words: ["pipo"] })).status, 200);
    left.abort();
    await Promise.all(abandoned);
    // This gets its turn only if those have ended.
    assert.equal(
      (await server.send("POST", "/commands/buffer/design", { options: { template: true } })).status,
      200,
    );
    let answer;
    refusal("/commands/buffer/simulate", { ...endless, workspace: id }).then((text) => (answer = text));
    while (!answer) await server.send("POST", `/workspaces/${id}/cancel`);
    assert.match(answer, /^409 .*cancelled/);
  });

  it("keeps uploads private, and removes them at exit even in the middle of work", async () => {
    const other = await serve();
    const { id } = await other.json("POST", "/workspaces");
    await other.send("PUT", `/workspaces/${id}/files?name=a`, "a,b\n");
    assert.equal(statSync(join(other.folder, readdirSync(other.folder)[0])).mode & 0o777, 0o700);
    assert.notEqual(other.token, server.token);
    other.send("POST", "/commands/buffer/simulate", endless).catch(() => {});
    await sleep(100);
    await other.stop((code) => assert.deepEqual([code, readdirSync(other.folder)], [0, []]));
  });
});
