// Which genes are used, and on what scale.

import type { JSX } from "preact";
import type { ChooseBy, DuplicateGenes, GeneChoice, Overview } from "../engine/types";
import { analysis, ranges } from "../state/analysis";
import { CheckField, NumberField, SelectField } from "../ui/fields";
import { formatNumber } from "../ui/format";
import { Notes } from "./Account";
import { editPreparation, setPreparation } from "./edits";
import { NamesField } from "./NamesField";

const METHODS: [ChooseBy, string][] = [
  ["auto", "Automatically"],
  ["variance", "By variance"],
  ["association", "By association with the variable of interest"],
  ["list", "From a list"],
  ["all", "All genes"],
];

const DUPLICATES: [DuplicateGenes, string][] = [
  ["highest_mean", "Keep the row with the highest mean"],
  ["average", "Average the rows"],
  ["separate", "Keep every row"],
];

function choose(label: string, change: Partial<GeneChoice>): void {
  editPreparation(label, (draft) => Object.assign(draft.genes, change));
}

/** The label, value and handler of the field for one list. */
function names(field: "list" | "always", label: string) {
  const onChange = (value: string[]): void => choose(`Change ${label.toLowerCase()}`, { [field]: value });
  return { label, value: analysis.value.preparation.genes[field], onChange };
}

export function GenesTab({ overview }: { overview: Overview }): JSX.Element {
  const { genes, duplicate_genes, rank_normal } = analysis.value.preparation;
  const [allUpTo, usualCount] = overview.usual_gene_counts;
  const hints: Record<ChooseBy, string> = {
    auto: `Your list if there is one. Otherwise all genes, or the ${usualCount} most variable of more than ${formatNumber(allUpTo)}.`,
    variance: "The genes that vary most, on the log scale.",
    association: "The genes whose variance the variable of interest explains best.",
    list: "Those pasted here, and those in files with the role “Genes to use”.",
    all: "The time grows with the square of the number of genes.",
  };
  return (
    <>
      {overview.n_genes_read === 0 ? (
        <p class="hint">No column looks like a gene. To treat one as a gene, change its type under Variables.</p>
      ) : (
        <div class="columns gene-settings">
          <div class="stack">
            <SelectField
              label="Choose genes"
              hint={hints[genes.by]}
              value={genes.by}
              options={METHODS}
              onChange={(by) => choose("Change the choice of genes", { by, count: undefined })}
            />
            {(genes.by === "variance" || genes.by === "association") && (
              <NumberField
                label="Number of genes"
                {...ranges.gene_count}
                value={genes.count ?? usualCount}
                onChange={(count) => choose("Change the number of genes", { count })}
              />
            )}
            {(genes.by === "auto" || genes.by === "list") && (
              <NamesField
                {...names("list", "List of genes")}
                hint="Symbols, aliases or identifiers. You can also drop a file of them."
              />
            )}
          </div>
          <div class="stack">
            <SelectField
              label="Rows of the same gene"
              hint="To give probes the names of their genes, drop the annotation table of the platform, such as GEO's GPL file."
              value={duplicate_genes}
              options={DUPLICATES}
              onChange={(method) => setPreparation("Change how duplicate genes collapse", { duplicate_genes: method })}
            />
            <NamesField
              {...names("always", "Genes to always keep")}
              hint="These are added to whichever genes are chosen."
            />
          </div>
        </div>
      )}
      <CheckField
        label="Rank-normal transform"
        hint="Gives every continuous variable a normal shape, which tames outliers and skew. Only the order of its values is kept."
        value={rank_normal}
        onChange={(value) => setPreparation("Change the rank-normal transform", { rank_normal: value })}
      />
      <Notes overview={overview} topic="genes" />
    </>
  );
}
