// A calculation as the address holds it: each input under its key, and all else under a key with an underscore.
import { symbolOf } from "../../format";
import { cellOf, type Table } from "../../report";
import type { CalcInput, Calculator, Options } from "../api";
import type { Params } from "../route";

/** Those of the segments, such as "orders.payload". `_more` has them as words. */
export function segmentInputs(params: Params): [string, string][] {
  return (params._more ?? "")
    .split(/[\s;]+/)
    .filter(Boolean)
    .map((word) => word.split("="))
    .map(([key = "", ...value]) => [key, value.join("=")]);
}

/**
 * Whether the common value of an input no longer counts, since the segments have their own. A typed volume that no
 * segment has stays, so that the engine can say where it belongs.
 */
export function isReplaced(input: CalcInput, params: Params): boolean {
  const keys = segmentInputs(params).map(([key]) => key.toLowerCase());
  const segments = keys.filter((key) => key.includes(".")).map((key) => key.slice(0, key.lastIndexOf(".")));
  return (
    segments.length > 0 &&
    (input.is_volume
      ? !params[input.key]?.trim() || keys.some((key) => key.endsWith(`.${input.key}`))
      : segments.every((name) => keys.includes(`${name}.${input.key}`)))
  );
}

/** The inputs that the user has set and that count, by key. */
export function givenInputs({ inputs }: Calculator, params: Params): [string, string][] {
  const replaced = inputs.filter((input) => isReplaced(input, params)).map(({ key }) => key);
  const common = Object.entries(params).filter(
    ([key, value]) => !key.startsWith("_") && value.trim() !== "" && !replaced.includes(key),
  );
  return [...common, ...segmentInputs(params)];
}

export const measuredKeys = (params: Params): string[] =>
  (params._measured ?? "").split(",").filter((key) => params[key]);

/** The address of the scenario whose table of inputs this is. */
export function paramsOf({ inputs }: Calculator, table: Table): Params {
  const params: Params = {};
  const more: string[] = [];
  for (const row of table.rows) {
    const [key, typed] = [String(cellOf(table, row, "key")), String(cellOf(table, row, "typed"))];
    const input = inputs.find((each) => each.key === key);
    if (!input) more.push(`${key.replace(/[\s=]+/g, "_")}=${typed.replaceAll(" ", "")}`);
    else if (typed !== input.usual || cellOf(table, row, "source") === "given")
      params[key] = input.unit === "share" ? typed : bare(typed, input);
  }
  return more.length > 0 ? { ...params, _more: more.join(" ") } : params;
}

/** Without the unit that stands beside the box anyway. */
export function bare(text: string, input: CalcInput): string {
  const symbol = symbolOf(input.unit);
  return symbol ? text.replaceAll(` ${symbol}`, "") : text;
}

/** A measured value without its noise. A bare share below 1 would be doubted. */
export function readable(text: string, input: CalcInput): string {
  const short = text.replace(/\d+\.0*[1-9]\d{4,}/g, (number) =>
    String(Number(Number(number) < 1 ? Number(number).toPrecision(4) : Number(number).toFixed(2))),
  );
  return input.unit === "share" ? short : bare(short, input);
}

/** A scenario file, for the server to compare with. */
export function scenarioText(calculator: Calculator, name: string, inputs: [string, string][]): string {
  const parts = new Map<string, string[]>([["", []]]);
  for (const [key, value] of inputs) {
    const dot = key.lastIndexOf(".");
    const segment = key.slice(0, Math.max(0, dot));
    parts.set(segment, [
      ...(parts.get(segment) ?? []),
      `${JSON.stringify(key.slice(dot + 1))} = ${JSON.stringify(value)}`,
    ]);
  }
  const sections = [...parts].map(([segment, lines]) =>
    [segment ? `[[segments]]\nname = ${JSON.stringify(segment)}` : "[inputs]", ...lines].join("\n"),
  );
  return (
    [`version = 1\ncalculator = "${calculator.name}"\nname = ${JSON.stringify(name)}`, ...sections].join(
      "\n\n",
    ) + "\n"
  );
}

export function calcOptions(calculator: Calculator, params: Params): Options {
  const {
    _solve: solve,
    _output: output = calculator.main_output,
    _target: target,
    _sweep: sweep,
    _base: base,
  } = params;
  // A question about an input that segments have replaced since is no longer in the form.
  const counts = (key?: string): key is string =>
    !!key &&
    (key.includes(".")
      ? segmentInputs(params).some(([own]) => own === key)
      : !calculator.inputs.some((input) => input.key === key && isReplaced(input, params)));
  return {
    ...(counts(solve) && target
      ? { solve, target: `${output}=${target.replace("≥", ">=").replace("≤", "<=")}` }
      : {}),
    ...(counts(sweep) ? { sweep } : {}),
    measured: measuredKeys(params).filter((key) =>
      givenInputs(calculator, params).some(([given]) => given === key),
    ),
    ...(base === undefined
      ? {}
      : { title: "Now", compare: scenarioText(calculator, "Baseline", [...new URLSearchParams(base)]) }),
  };
}
