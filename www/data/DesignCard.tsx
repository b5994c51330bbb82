// What is adjusted for, and which samples come from one subject.
import type { JSX } from "preact";
import type { DesignRole, DesignTerm, Overview } from "../engine/types";
import { analysis } from "../state/analysis";
import { Card } from "../ui/blocks";
import { CheckField, NumberField, SelectField } from "../ui/fields";
import { capitalise, formatCount, formatPercent } from "../ui/format";
import { designOf, editDesign, editsByName, MOST_OFFERED, shownName } from "./edits";
import { SurvivalChoice, SurvivalTerm } from "./SurvivalChoice";

const ROLES: Record<DesignRole, (levels: number) => string> = {
  adjusted: (levels) => `Taken out of every variable${levels > 0 ? ` (${formatCount(levels, "level")})` : ""}.`,
  subject: (levels) => `${formatCount(levels, "subject")}. Samples are compared within each.`,
  replicates: (levels) => `${formatCount(levels, "subject")}. The samples of each are averaged.`,
  held: () => "Stays in the network. Every other pair is tested given it.",
};

const without = (names: string[], name: string): string[] => names.filter((other) => other !== name);

function remove(column: string): void {
  editDesign(`Take ${column} out of the design`, (design) => {
    design.adjust = without(design.adjust, column);
    design.strata = without(design.strata, column);
    if (design.subject === column) design.subject = undefined;
    design.ignore.push(column);
  });
}

function Term({ term }: { term: DesignTerm }): JSX.Element {
  const { name, column, role, n_levels, share, is_chosen } = term;
  return (
    <li>
      <div class="grow">
        <strong>{column ? name : capitalise(name)}</strong>{" "}
        <span class="badge">{is_chosen ? "Your choice" : "Found in the data"}</span>
        <p class="hint">
          {ROLES[role](n_levels)} It explains {formatPercent(share)} of the variation.
        </p>
      </div>
      {column && (
        <button
          type="button"
          class="small quiet"
          aria-label={`Remove ${name} from the design`}
          onClick={() => remove(column)}
        >
          Remove
        </button>
      )}
    </li>
  );
}

function Choices({ overview }: { overview: Overview }): JSX.Element {
  const { preparation } = analysis.value;
  const design = designOf(preparation);
  const edits = editsByName(preparation);
  const columns = overview.variables
    .filter(
      ({ variable_type, left_out }) =>
        variable_type !== "gene" && !["empty", "constant"].includes(left_out?.code ?? ""),
    )
    .slice(0, MOST_OFFERED)
    .map(({ name }) => [name, shownName(name, edits.get(name))] as const)
    .filter(([, shown]) => shown !== preparation.target);
  const isAdjusted = (name: string): boolean =>
    overview.design.some((term) => term.column === name && term.role !== "held");
  const plain = columns.filter(([name]) => !overview.survival.some((made) => made.name === name));
  return (
    <>
      <div class="columns design-choices">
        <SelectField<string | undefined>
          label="Adjust for"
          hint="A batch, or anything else whose effect is not of interest."
          value={undefined}
          options={[[undefined, "Add a column…"], ...plain.filter(([name]) => !isAdjusted(name))]}
          onChange={(name) => name && editDesign(`Adjust for ${name}`, ({ adjust }) => adjust.push(name))}
        />
        <SelectField<string | undefined>
          label="Subject"
          hint="The column that names each sample’s patient, animal or donor."
          value={design.subject}
          options={[[undefined, design.is_sought ? "Automatic" : "None"], ...plain]}
          onChange={(subject) => editDesign("Choose the subjects", (draft) => Object.assign(draft, { subject }))}
        />
        <NumberField
          label="Hidden factors"
          hint="Unrecorded batches, estimated from the genes outside the network."
          min={0}
          step={1}
          value={design.hidden_factors}
          onChange={(hidden_factors) =>
            editDesign("Change the hidden factors", (draft) => Object.assign(draft, { hidden_factors }))
          }
        />
      </div>
      {(columns.length > 1 || overview.survival.length > 0) && <SurvivalChoice overview={overview} columns={columns} />}
    </>
  );
}

export function DesignCard({ overview }: { overview: Overview }): JSX.Element {
  const design = designOf(analysis.value.preparation);
  const isInUse = (name: string): boolean => overview.design.some(({ column }) => column === name);
  const ignored = design.ignore.filter((name) => !isInUse(name));
  // A choice that stops the run has no term, and must still be removable.
  const stuck = design.adjust.filter((name) => !isInUse(name));
  return (
    <Card title="Study design" hint="Batches and repeated samples link genes that have nothing to do with each other.">
      <div class="stack">
        {overview.design.length + overview.survival.length > 0 && (
          <ul class="design-terms" aria-label="The study’s design">
            {overview.survival.map((summary) => (
              <SurvivalTerm key={summary.name} summary={summary} />
            ))}
            {overview.design.map((term) => (
              <Term key={term.name} term={term} />
            ))}
          </ul>
        )}
        {overview.design.length === 0 && !overview.problem && (
          <p class="muted">
            {design.is_sought && "No batch or repeated subject was found. "}The samples count as independent.
          </p>
        )}
        {stuck.map((name) => (
          <p key={name} class="hint">
            {name} is not adjusted for.{" "}
            <button type="button" class="link" onClick={() => remove(name)}>
              Remove it
            </button>
          </p>
        ))}
        {design.is_sought && ignored.length > 0 && (
          <p class="hint">
            Passed over: {[...new Set(ignored)].join(", ")}.{" "}
            <button
              type="button"
              class="link"
              onClick={() => editDesign("Search every column", (draft) => Object.assign(draft, { ignore: [] }))}
            >
              Search every column again
            </button>
          </p>
        )}
        <Choices overview={overview} />
        <CheckField
          label="Look for batches, subjects, survival and copies of samples"
          value={design.is_sought}
          onChange={(is_sought) =>
            editDesign("Change the search for a design", (draft) => Object.assign(draft, { is_sought }))
          }
        />
        {overview.detectable !== undefined && analysis.value.mixed.method === "auto" && (
          <p class="hint">
            With this many samples and variables, a partial correlation of about {overview.detectable.toFixed(2)} or
            more is usually found. Weaker links will mostly be missed.
          </p>
        )}
      </div>
    </Card>
  );
}
