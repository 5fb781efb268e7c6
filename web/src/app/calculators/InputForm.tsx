import type { JSX } from "preact";
import { symbolOf } from "../../format";
import { cellOf, type Report } from "../../report";
import type { Calculator } from "../api";
import { Choice, Slider, stopsBetween } from "../parts/fields";
import type { Route } from "../route";
import { bare } from "./inputs";

/** One field for each input of the calculator's definition. `report` tells what the server made of them. */
export function InputForm({
  calculator,
  route,
  report,
}: {
  calculator: Calculator;
  route: Route;
  report?: Report;
}): JSX.Element {
  const table = report?.tables.inputs;
  const measured = (route.params._measured ?? "").split(",");
  return (
    <>
      {calculator.inputs.map((input) => {
        const row = table?.rows.find((each) => cellOf(table, each, "key") === input.key) ?? [];
        const isSolved = table !== undefined && cellOf(table, row, "source") === "solved";
        const value = isSolved
          ? bare(String(cellOf(table, row, "typed")), input)
          : (route.params[input.key] ?? bare(input.usual, input));
        const onChange = (text: string): void =>
          route.set({
            [input.key]: text,
            _measured: measured.filter((key) => key !== input.key).join(",") || undefined,
            ...(route.params._solve === input.key ? { _solve: undefined } : {}),
          });
        const shared = { label: input.label, help: input.help, value, onChange };
        if (input.words.length > 0)
          return (
            <Choice key={input.key} {...shared} choices={input.words.map((word) => [word, word] as const)} />
          );
        const scale = input.unit === "share" ? 100 : 1;
        const mark = isSolved ? "solved" : measured.includes(input.key) ? "measured" : "";
        return (
          <Slider
            key={input.key}
            {...shared}
            unit={symbolOf(input.unit)}
            placeholder={bare(input.usual, input)}
            stops={stopsBetween(input.least * scale, input.most * scale, input.whole)}
            position={Number(table && cellOf(table, row, "value")) * scale}
            badge={
              mark && (
                <span class="state" data-state="ok">
                  {mark}
                </span>
              )
            }
          />
        );
      })}
    </>
  );
}
