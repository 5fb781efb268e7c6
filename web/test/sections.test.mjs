// The values of a config become the text of a form, and back.
import assert from "node:assert/strict";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const entryPoints = [fileURLToPath(new URL("../src/app/config/sections.ts", import.meta.url))];
const [{ text: code }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
const { draftOf, entryOf, parsed } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

it("shows the dates of a list as they were written", () => {
  const fields = [{ key: "holidays", type: "list" }];
  const entry = parsed("holidays = [2026-11-26, 2026-12-25]");
  const draft = draftOf(entry, { fields });
  assert.equal(draft.holidays, "2026-11-26, 2026-12-25");
  assert.deepEqual(entryOf(draft, fields, entry).holidays, ["2026-11-26", "2026-12-25"]);
});
