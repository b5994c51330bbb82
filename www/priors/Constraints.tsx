// Edges that the network must have, or must not.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { NamedPair } from "../engine/types";
import { analysis } from "../state/analysis";
import { engine } from "../state/engine";
import { Notice } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { Field } from "../ui/fields";
import { Suggestions } from "../ui/Suggestions";
import { useAsync } from "../ui/useAsync";
import { setPriors } from "./edits";

type Rule = "required" | "forbidden";
type Fixed = NamedPair & { rule: Rule };

/** Gives a pair one rule, or none. */
function fix(label: string, pair: NamedPair, rule?: Rule): void {
  const ends = ({ source, target }: NamedPair): string => JSON.stringify([source, target].sort());
  const others = (pairs: NamedPair[]): NamedPair[] => pairs.filter((other) => ends(other) !== ends(pair));
  const { required, forbidden } = analysis.peek().priors;
  const rules = { required: others(required), forbidden: others(forbidden) };
  if (rule) rules[rule].push(pair);
  setPriors(label, rules);
}

const COLUMNS: Column<Fixed>[] = [
  { label: "Edge", value: ({ source, target }) => `${source} – ${target}` },
  {
    label: "Rule",
    width: "110px",
    value: ({ rule }) => rule,
    render: ({ rule }) => <span class={rule === "required" ? "badge good" : "badge error"}>{rule}</span>,
  },
  {
    label: "Change",
    width: "90px",
    render: (pair) => (
      <button
        type="button"
        class="link"
        aria-label={`Remove ${pair.source} – ${pair.target}`}
        onClick={() => fix("Free an edge", pair)}
      >
        Remove
      </button>
    ),
  },
];

export function Constraints({ variables, problem }: { variables: string[]; problem?: string }): JSX.Element {
  const list = useId();
  const [typed, setTyped] = useState(["", ""]);
  // Names match as a prior's do: ESR1 is the column ESR1_2099.
  const found = useAsync(async () => {
    const find = (text: string) =>
      text.trim() ? engine.call("find_variable", [analysis.peek(), text.trim()]) : undefined;
    return { typed, names: await Promise.all(typed.map(find)) };
  }, [typed, variables]);
  const names = found.value?.typed === typed ? found.value.names : undefined;
  const [source, target] = names ?? [];
  const pair = source !== undefined && target !== undefined && source !== target ? { source, target } : undefined;
  const add = (label: string, rule: Rule): void => {
    if (pair) fix(label, pair, rule);
    setTyped(["", ""]);
  };
  const unknown = names && typed.find((text, end) => text.trim() !== "" && names[end] === undefined);
  const { priors } = analysis.value;
  const rows = (["required", "forbidden"] as const).flatMap((rule) =>
    priors[rule].map((fixed) => ({ ...fixed, rule })),
  );
  return (
    <>
      <div class="row ends">
        {["One variable", "The other"].map((label, end) => (
          <Field key={label} label={label}>
            {(attributes) => (
              <input
                {...attributes}
                type="text"
                list={`${list}-${end}`}
                autocomplete="off"
                value={typed[end]}
                onInput={(event) =>
                  setTyped(typed.map((text, index) => (index === end ? event.currentTarget.value : text)))
                }
              />
            )}
          </Field>
        ))}
        <button type="button" disabled={!pair} onClick={() => add("Require an edge", "required")}>
          Require
        </button>
        <button type="button" disabled={!pair} onClick={() => add("Forbid an edge", "forbidden")}>
          Forbid
        </button>
        {typed.map((text, end) => (
          <Suggestions key={end} id={`${list}-${end}`} names={variables} typed={text} />
        ))}
      </div>
      <p class="hint">
        {unknown && typed.every(Boolean)
          ? `“${unknown}” is not among the variables.`
          : "These hold whatever the data says, in every method."}
      </p>
      {problem && <Notice tone="warning">{problem}</Notice>}
      {rows.length > 0 && <DataTable label="fixed edges" rows={rows} columns={COLUMNS} height={6} />}
    </>
  );
}
