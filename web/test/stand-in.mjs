// basiscope.html without Emscripten: the page's own script, whose workers' questions the program answers.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./user.mjs";

/** Gives its path. */
export function buildPageWithoutEngine() {
  const page = join(folder, "basiscope.html");
  if (existsSync(page)) return page;
  writeFileSync(join(folder, "engine.js"), "");
  writeFileSync(join(folder, "engine.wasm"), "\0asm\x01\0\0\0");
  execFileSync(process.execPath, ["build.mjs", folder, folder], { cwd: new URL("..", import.meta.url) });
  return page;
}

function addToHistory(files, { name, call }) {
  const cwd = mkdtempSync(join(folder, "history"));
  for (const [file, bytes] of files) writeFileSync(join(cwd, file), bytes);
  const exports = files.map(([file]) => file).filter((file) => file !== name);
  const whole = (call.options.whole ?? []).flatMap((table) => ["--whole", table]);
  const words = ["history", "add", ...exports, "--history", name, "--system", call.options.system, ...whole];
  writeFileSync(join(cwd, "basiscope.toml"), call.options.config ?? "");
  const answer = String(
    execFileSync(process.env.BASISCOPE, [...words, "--format", "json"], { cwd, stdio: "pipe" }),
  );
  return { answer, history: [...readFileSync(join(cwd, name))] };
}

/** Answers as src/page/protocol.ts says, with text and arrays in place of blobs. */
async function answer(server, packed, withSample, question) {
  const files = packed
    .filter(([, bytes]) => bytes)
    .map(([name, bytes]) => [name, Buffer.from(bytes, "base64")]);
  if (question.kind === "history") return addToHistory(files, question);
  if (question.kind === "catalog") {
    const { commands, ...catalog } = await server.json("GET", "/catalog");
    const add = { ...commands.find(({ name }) => name === "report"), name: "history/add" };
    return { answer: JSON.stringify({ ...catalog, upload_limit: undefined, commands: [...commands, add] }) };
  }
  const { id } = await server.json("POST", "/workspaces", { sample: withSample });
  for (const [name, bytes] of files)
    await server.send("PUT", `/workspaces/${id}/files?${new URLSearchParams({ name })}`, bytes);
  const response = await (question.kind === "command"
    ? server.send("POST", `/commands/${question.command}`, { ...question.call, workspace: id })
    : server.send("GET", `/workspaces/${id}${question.kind === "configs" ? "/configs" : ""}`));
  if (response.headers.get("content-type").includes("pdf"))
    return { answer: [...new Uint8Array(await response.arrayBuffer())] };
  return { [response.ok ? "answer" : "refusal"]: await response.text() };
}

export async function answerWorkers(context, server) {
  await context.exposeFunction("askProgram", (...asked) => answer(server, ...asked));
  await context.addInitScript(() => {
    const packed = async (blob) =>
      blob &&
      btoa(
        Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
      );
    window.Worker = class {
      terminate() {}
      async postMessage(message) {
        if (!this.start) return void (this.start = { ...message, files: [...message.files] });
        const files = await Promise.all(
          this.start.files.map(async ([name, blob]) => [name, await packed(blob)]),
        );
        const { answer, history, refusal } = await window.askProgram(files, this.start.withSample, message);
        this.onmessage({
          data: refusal
            ? { refusal }
            : {
                answer: new Blob([Array.isArray(answer) ? Uint8Array.from(answer) : answer]),
                history: history && new Blob([Uint8Array.from(history)]),
              },
        });
      }
    };
  });
}
