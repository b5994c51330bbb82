import type { JSX } from "preact";

/** An element for each of 20,000 genes would stall the page. */
const MOST_SUGGESTED = 100;

/** The names that hold what is typed, the shortest first, for an input whose `list` is `id`. */
export function Suggestions({ id, names, typed }: { id: string; names: string[]; typed: string }): JSX.Element {
  const wanted = typed.trim().toLowerCase();
  const matches = wanted
    ? names.filter((name) => name.toLowerCase().includes(wanted)).sort((a, b) => a.length - b.length)
    : names;
  return (
    <datalist id={id}>
      {matches.slice(0, MOST_SUGGESTED).map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
