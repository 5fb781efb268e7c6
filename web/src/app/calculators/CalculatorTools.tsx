import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { parse } from "smol-toml";
import { symbolOf } from "../../format";
import { cellOf, type Report } from "../../report";
import { useAnswer } from "../../views/useAnswer";
import { inWordsOfForm, reportOf, save, type Calculator } from "../api";
import { Choice, TextField } from "../parts/fields";
import { fileName } from "../parts/fileName";
import { Await, Problem } from "../parts/states";
import { href, type Params, type Route } from "../route";
import { useSession } from "../session";
import {
  givenInputs,
  isReplaced,
  measuredKeys,
  paramsOf,
  readable,
  scenarioText,
  segmentInputs,
} from "./inputs";

interface Props {
  calculator: Calculator;
  route: Route;
}

/** The measured values go into the address, so that a link needs no data. */
function FillFromData({ calculator, route }: Props): JSX.Element {
  const session = useSession();
  const [clicks, setClicks] = useState(0);
  const answer = useAnswer(clicks > 0 ? String(clicks) : null, async (signal) => {
    const needed = givenInputs(calculator, route.params).filter(([key]) =>
      calculator.inputs.some(({ measured_with }) => measured_with === key),
    );
    const words = [calculator.name, ...needed.map((pair) => pair.join("="))];
    const {
      tables: { inputs: table },
      warnings,
    } = await reportOf(session.call("calc", { from: true }, { words }), signal);
    const values: Params = {};
    for (const input of calculator.inputs) {
      const row = table?.rows.find(
        (each) => cellOf(table, each, "key") === input.key && cellOf(table, each, "source") === "measured",
      );
      if (table && row) values[input.key] = readable(String(cellOf(table, row, "typed")), input);
    }
    route.set({ ...values, _measured: Object.keys(values).join(",") });
    return warnings;
  });
  const count = measuredKeys(route.params).length;
  const hasSegments = segmentInputs(route.params).length > 0;
  if (!session.hasFiles)
    return (
      <a class="button" href={href("")}>
        Add exports to fill from
      </a>
    );
  return (
    <>
      <button
        type="button"
        class="button"
        disabled={hasSegments}
        title={hasSegments ? "It measures the whole, so remove the segments first" : undefined}
        onClick={() => setClicks(clicks + 1)}
      >
        Fill from my data
      </button>
      <Await answer={answer}>
        {(warnings) =>
          count > 0 && (
            <p class="note" role="status">
              {[
                `Measured ${count} of the inputs; the others are as they were.`,
                "The results are what the model makes of them. The report and the plan have today's stock.",
                ...warnings.map(({ message }) => message),
              ].join(" ")}
            </p>
          )
        }
      </Await>
    </>
  );
}

/** The engine reads the file, so that it means here what it means on the command line. */
function OpenScenario(): JSX.Element {
  const { calculators } = useSession().catalog;
  const chooser = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const open = async (file: File): Promise<void> => {
    const scenario = await file.text();
    const call = { command: "calc", options: { scenario } };
    const { inputs } = (
      await reportOf(call, undefined, {}).catch((error: unknown) => inWordsOfForm(error, ""))
    ).tables;
    const wanted = parse(scenario).calculator as string;
    const calculator = calculators.find(
      ({ name }) => name === wanted.trim().toLowerCase().replaceAll("_", "-"),
    );
    if (!calculator || !inputs) throw new Error("It names no calculator.");
    location.hash = href(`calc/${calculator.name}`, paramsOf(calculator, inputs));
  };
  return (
    <>
      <button
        type="button"
        class="button"
        title="Opens a scenario that you have saved"
        onClick={() => chooser.current?.click()}
      >
        Open
      </button>
      <input
        ref={chooser}
        type="file"
        accept=".toml"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          setProblem("");
          if (file)
            open(file).catch((error: unknown) =>
              setProblem(`${file.name} cannot be opened. ${(error as Error).message}`),
            );
          currentTarget.value = "";
        }}
      />
      {problem && (
        <div class="answer">
          <Problem message={problem} />
        </div>
      )}
    </>
  );
}

export function CalculatorActions({ calculator, route, report }: Props & { report?: Report }): JSX.Element {
  const table = report?.tables.inputs;
  const solved = table?.rows.find((row) => cellOf(table, row, "source") === "solved");
  const inputs = givenInputs(calculator, {
    ...route.params,
    ...(table &&
      solved && { [String(cellOf(table, solved, "key"))]: String(cellOf(table, solved, "typed")) }),
  });
  const comparing = route.params._base !== undefined;
  const [resets, setResets] = useState(0);
  return (
    <div class="buttons">
      <FillFromData key={`fill ${resets}`} calculator={calculator} route={route} />
      <button
        type="button"
        class="button"
        aria-pressed={comparing}
        title="Keeps these inputs as a baseline, and shows every change beside it"
        onClick={() => route.set({ _base: comparing ? undefined : String(new URLSearchParams(inputs)) })}
      >
        Compare
      </button>
      <button
        type="button"
        class="button"
        onClick={() =>
          save(
            new Blob([scenarioText(calculator, calculator.title, inputs)]),
            fileName({ title: `${calculator.title} scenario` }, "toml"),
          )
        }
      >
        Save
      </button>
      <OpenScenario key={`open ${resets}`} />
      <a class="button" href={href(`calc/${calculator.name}`)} onClick={() => setResets(resets + 1)}>
        Reset
      </a>
    </div>
  );
}

export function CalculatorQuestions({ calculator, route }: Props): JSX.Element {
  const bound = (key: string, usual = ""): { value: string; onChange: (value: string) => void } => ({
    value: route.params[key] ?? usual,
    onChange: (value) => route.set({ [key]: value || undefined }),
  });
  const inputs = calculator.inputs
    .filter(({ words }) => words.length === 0)
    .flatMap((input) => [
      ...(isReplaced(input, route.params) ? [] : [[input.key, input.label] as const]),
      ...segmentInputs(route.params)
        .filter(([key]) => key.endsWith(`.${input.key}`))
        .map(([key]) => [key, `${input.label} (${key.slice(0, key.lastIndexOf("."))})`] as const),
    ]);
  const swept = inputs.find(([key]) => key.split(".").at(-1) === calculator.swept)?.[0];
  const output = calculator.outputs.find(
    ({ key }) => key === (route.params._output ?? calculator.main_output),
  );
  return (
    <div class="card">
      <h2>Solve and explore</h2>
      <Choice label="Solve for" choices={[["", "Nothing"], ...inputs]} {...bound("_solve")} />
      {route.params._solve && (
        <>
          <Choice
            label="So that"
            choices={calculator.outputs.map(({ key, label }) => [key, label] as const)}
            {...bound("_output", calculator.main_output)}
          />
          <TextField
            label="Keeps to"
            help="Write >=50 for at least 50, or <=50 for at most 50"
            placeholder={`50 ${symbolOf(output?.unit ?? "number")}`}
            {...bound("_target")}
          />
        </>
      )}
      <Choice label="Chart over" choices={inputs} {...bound("_sweep", swept)} />
      <TextField
        label="Segments"
        patient
        placeholder={`orders.${calculator.inputs[0]?.key ?? ""}=20k`}
        help="Parts of the volume with inputs of their own, as NAME.KEY=VALUE with blanks between"
        {...bound("_more")}
      />
    </div>
  );
}
