import type { JSX } from "preact";
import type { Options } from "../ui/fields";

/** A compact menu for a row of controls. The label is for screen readers. */
export function Choice<T>(props: {
  label: string;
  value: T;
  options: Options<T>;
  onChange: (value: T) => void;
}): JSX.Element {
  const { label, value, options, onChange } = props;
  return (
    <select
      class="menu"
      aria-label={label}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
    >
      {options.map(([option, text]) => (
        <option key={String(option)} value={String(option)} selected={option === value}>
          {text}
        </option>
      ))}
    </select>
  );
}
