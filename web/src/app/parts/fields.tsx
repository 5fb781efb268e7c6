import type { ComponentChildren, JSX } from "preact";
import { useId, useState, useEffect } from "preact/hooks";
import { numberIn } from "./typed";

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  help?: string;
  placeholder?: string;
}

function Help({ id, text }: { id: string; text?: string }): JSX.Element | null {
  return text ? <small id={`${id}-help`}>{text}</small> : null;
}

/** A `patient` one tells its value on Enter or when it is left, for work that is too slow for every key. */
export function TextField({
  label,
  value,
  onChange,
  help,
  placeholder,
  patient,
  lines,
  list,
}: FieldProps & { patient?: boolean; lines?: number; list?: string }): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  const shared = {
    id,
    placeholder,
    value: patient ? draft : value,
    spellcheck: false,
    "aria-describedby": help && `${id}-help`,
    onInput: (event: { currentTarget: { value: string } }) =>
      (patient ? setDraft : onChange)(event.currentTarget.value),
    onChange: (event: { currentTarget: { value: string } }) => patient && onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {lines ? (
        <textarea rows={lines} {...shared} />
      ) : (
        <input type="text" autocomplete="off" list={list} {...shared} />
      )}
      <Help id={id} text={help} />
    </div>
  );
}

/** `choices` are pairs of a value and its label. */
export function Choice({
  label,
  value,
  onChange,
  help,
  choices,
  badge,
  disabled,
}: FieldProps &
  Pick<SliderProps, "badge" | "disabled"> & { choices: (readonly [string, string])[] }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>
        {label}
        {badge && <> {badge}</>}
      </label>
      <select
        id={id}
        disabled={disabled}
        value={value}
        aria-describedby={help && `${id}-help`}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {choices.map(([each, shown]) => (
          <option key={each} value={each}>
            {shown}
          </option>
        ))}
      </select>
      <Help id={id} text={help} />
    </div>
  );
}

/** Round values from `least` to `most`: by equal factors over a wide range, and else by equal steps. */
export function stopsBetween(least: number, most: number, whole: boolean): number[] {
  const stops = [least, most];
  const round = (value: number): number => Number(value.toPrecision(12));
  if (least > 0 ? most / least >= 200 : most >= 5000) {
    for (let power = Math.floor(Math.log10(least || most / 10_000)); 10 ** power < most; power++)
      stops.push(...[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((factor) => round(factor * 10 ** power)));
  } else if (most > least) {
    const power = 10 ** Math.floor(Math.log10((most - least) / 100));
    const step = Math.max(
      whole ? 1 : 0,
      power * ([1, 2, 5, 10].find((factor) => factor * power * 120 >= most - least) ?? 10),
    );
    for (let count = Math.ceil(least / step); count * step < most; count++) stops.push(round(count * step));
  }
  return [...new Set(stops)]
    .filter((stop) => stop >= least && stop <= most && (!whole || Number.isInteger(stop)))
    .sort((a, b) => a - b);
}

interface SliderProps extends FieldProps {
  stops: number[];
  unit?: string;
  /** Where the thumb stands if `value` is no plain number. */
  position?: number;
  badge?: ComponentChildren;
  disabled?: boolean;
}

/** A slider for the usual values, and a box for any. */
export function Slider({
  label,
  value,
  onChange,
  help,
  placeholder,
  stops,
  unit = "",
  position = 0,
  badge,
  disabled,
}: SliderProps): JSX.Element {
  const id = useId();
  const number = (/[a-z]/i.test(value) ? undefined : numberIn(value, unit)) ?? position;
  const nearest = stops.reduce(
    (best, stop, i) => (Math.abs(stop - number) < Math.abs((stops[best] ?? 0) - number) ? i : best),
    0,
  );
  return (
    <div class="field slider">
      <label for={id}>
        {label} {badge}
      </label>
      <span class="amount">
        <input
          id={id}
          type="text"
          disabled={disabled}
          autocomplete="off"
          value={value}
          placeholder={placeholder}
          aria-describedby={help && `${id}-help`}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        <span class="unit">{/[a-z%]\s*$/i.test(value) && !/\d\s*k$/i.test(value) ? "" : unit}</span>
      </span>
      <input
        type="range"
        disabled={disabled}
        min={0}
        max={stops.length - 1}
        value={nearest}
        aria-label={`${label}, slider`}
        aria-valuetext={`${value} ${unit}`}
        onInput={(event) => onChange(String(stops[Number(event.currentTarget.value)]))}
      />
      <Help id={id} text={help} />
    </div>
  );
}
