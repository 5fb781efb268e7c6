import type { JSX } from "preact";
import { formatCell, symbolOf } from "../../format";
import { cellOf, type Report } from "../../report";
import type { Calculator } from "../api";
import { Choice, Slider, stopsBetween } from "../parts/fields";
import type { Route } from "../route";
import { bare, isReplaced, measuredKeys } from "./inputs";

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
  const measured = measuredKeys(route.params);
  const sumOf = (key: string): number =>
    table?.rows
      .filter((row) => String(cellOf(table, row, "key")).endsWith(`.${key}`))
      .reduce((sum, row) => sum + Number(cellOf(table, row, "value")), 0) ?? 0;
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
            _measured:
              calculator.inputs
                .filter(
                  ({ key, measured_with }) =>
                    measured.includes(key) && ![key, measured_with].includes(input.key),
                )
                .map(({ key }) => key)
                .join(",") || undefined,
            ...(route.params._solve === input.key ? { _solve: undefined } : {}),
          });
        const disabled = isReplaced(input, route.params);
        const replaced = input.is_volume
          ? { mark: "sum of the segments", value: table ? formatCell(sumOf(input.key), "count") : "" }
          : { mark: "each segment has its own", value: "" };
        const mark = disabled
          ? replaced.mark
          : isSolved
            ? "solved"
            : measured.includes(input.key) && "measured";
        const badge = mark && (
          <span class="state" data-state={disabled ? "" : "ok"}>
            {mark}
          </span>
        );
        const shared = {
          label: input.label,
          help: input.help,
          value: disabled ? replaced.value : value,
          onChange,
          badge,
          disabled,
        };
        if (input.words.length > 0)
          return (
            <Choice key={input.key} {...shared} choices={input.words.map((word) => [word, word] as const)} />
          );
        const scale = input.unit === "share" ? 100 : 1;
        return (
          <Slider
            key={input.key}
            {...shared}
            unit={symbolOf(input.unit)}
            placeholder={disabled ? "" : bare(input.usual, input)}
            stops={stopsBetween(input.least * scale, input.most * scale, input.whole)}
            position={Number(table && cellOf(table, row, "value")) * scale}
          />
        );
      })}
    </>
  );
}
