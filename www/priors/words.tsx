// How the priors' figures are written and explained.
import type { JSX } from "preact";
import { type Colour, colour } from "../ui/palette";

export const DEVIANCE_HINT = "Deviance (tau): distance from the data. 1 is chance, and 0 is full agreement.";
export const FDR_HINT = "False discovery rate, by Benjamini and Hochberg's method";

export const EDGE_TYPES = ["Continuous–continuous", "Continuous–categorical", "Categorical–categorical"];

/** Two significant digits, which is all that permutations give. */
export function formatP(value: number): string {
  return value >= 0.995
    ? "1"
    : value < 0.00005
      ? value.toExponential(0)
      : value.toFixed(value < 0.001 ? 4 : value < 0.1 ? 3 : 2);
}

export const formatLambda = (lambda: number): string => lambda.toFixed(3);

/** A p-value or FDR, which stands out if it passes. */
export function Significance({ value, passes }: { value: number | undefined; passes: boolean }): JSX.Element {
  return <span class={passes ? "significant" : undefined}>{value === undefined ? "–" : formatP(value)}</span>;
}

/** The legend of a plot of lines. */
export function Key({ items }: { items: [label: string, colour: Colour, isDashed?: boolean][] }): JSX.Element {
  return (
    <ul class="line-key">
      {items.map(([label, name, isDashed]) => (
        <li key={label}>
          <span class={isDashed ? "dashed" : undefined} style={{ color: colour(name) }} />
          {label}
        </li>
      ))}
    </ul>
  );
}
