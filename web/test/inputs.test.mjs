// What the forms make of typed text, of the engine's errors and of scenarios, and what downloads are called.
import assert from "node:assert/strict";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

function load(path) {
  const entryPoints = [fileURLToPath(new URL(`../src/app/${path}`, import.meta.url))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
const { numberIn, withLabel } = await load("parts/typed.ts");
const { fileName } = await load("parts/fileName.ts");
const { calcOptions, givenInputs } = await load("calculators/inputs.ts");

it("reads a number as people type it", () => {
  const numbers = { ".5": 0.5, ",5": 0.5, "5.": 5, "007": 7, "2%": 2, "2 %": 2, "1,000": 1000, "1.5k": 1500 };
  for (const [text, number] of Object.entries(numbers)) assert.equal(numberIn(text, "%"), number, text);
  for (const text of ["", ".", "%", "1.000", "2 s", "-1", "many"])
    assert.equal(numberIn(text, "%"), undefined, text);
  assert.equal(numberIn("2%"), undefined);
});

it("names the field of a form in place of the key of its file", () => {
  const file = "[[reads]]\nper_day = -1  # Reads\nkey_values = [\n  0,  # Areas\n]\n[plan]\ndays = 0";
  assert.equal(withLabel("Per_day must be a number.", file, 2), "“Reads” must be a number.");
  assert.equal(withLabel("Key_values must be a number.", file, 4), "“Areas” must be a number.");
  assert.equal(
    withLabel("Too many.", file, 6, () => "Other"),
    "Too many.",
  );
  assert.equal(
    withLabel("This is no retention.", file, 7, (key) => ({ days: "Days" })[key]),
    "“Days”: This is no retention.",
  );
});

it("names a download by its system, subject and date", () => {
  const report = { system: "PRD", title: "Jobs", selection: "job Z_A/../ö*", as_of: "2026-03-12T07:30:00" };
  assert.equal(fileName(report, "pdf"), "PRD_Jobs-job-Z_A-ö_2026-03-12.pdf");
  assert.equal(
    fileName({ system: "PRD", title: "Changes in PRD" }, "xlsx", new Date(2026, 0, 2, 23, 59)),
    "Changes-in-PRD_2026-01-02.xlsx",
  );
});

it("leaves out the common inputs that segments replace", () => {
  const calculator = { inputs: [{ key: "msgs", is_volume: true }, { key: "payload" }, { key: "versions" }] };
  const params = {
    msgs: "9",
    payload: "5",
    versions: "3",
    _measured: "msgs,payload,versions",
    _more: "a.msgs=1 a.payload=2 b.msgs=3 b.payload=4 b.versions=1",
  };
  assert.deepEqual(
    givenInputs(calculator, params).map(([key]) => key),
    ["versions", "a.msgs", "a.payload", "b.msgs", "b.payload", "b.versions"],
  );
  assert.deepEqual(calcOptions(calculator, params).measured, ["versions"]);
});
