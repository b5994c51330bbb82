// One file of priors: how its names matched and, for gene lists, what they are linked to.
import type { JSX } from "preact";
import { editInput, editPreparation, MOST_OFFERED } from "../data/edits";
import type { FileCoverage } from "../engine/types";
import { Fold, Notice } from "../ui/blocks";
import { formatCount, formatNumber } from "../ui/format";
import { linkList } from "./edits";

function summary({ sources, n_matched, n_names, n_by_identifier, aliases }: FileCoverage): string {
  const ways = [
    n_by_identifier > 0 && `${formatNumber(n_by_identifier)} by identifier`,
    aliases.length > 0 && `${formatNumber(aliases.length)} by alias`,
  ].filter(Boolean);
  const size =
    sources.length > 1 ? formatCount(sources.length, "source") : `${formatCount(sources[0].n_edges, "edge")} covered`;
  const matched = `${formatNumber(n_matched)} of ${formatCount(n_names, "name")} matched`;
  return `${size} · ${matched}${ways.length > 0 ? ` (${ways.join(", ")})` : ""}`;
}

function Link({ file, variables }: { file: FileCoverage; variables: string[] }): JSX.Element {
  // The clinical variables come first.
  const offered = variables.filter((name, at) => at < MOST_OFFERED || name === file.link);
  return (
    <div class="row">
      <label class="row">
        Link each gene to
        <select
          aria-label={`Link each gene to, for ${file.file}`}
          onChange={(event) => linkList(file.file, event.currentTarget.value)}
        >
          {file.link === undefined && (
            <option selected disabled>
              Choose a variable
            </option>
          )}
          {offered.map((name) => (
            <option key={name} value={name} selected={name === file.link}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <button
        type="button"
        class="quiet small"
        onClick={() => editInput(`Select genes with ${file.file}`, file.file, { role: "gene_list" })}
      >
        Use it to select genes instead
      </button>
    </div>
  );
}

function NotChosen({ genes }: { genes: string[] }): JSX.Element {
  const count = formatCount(genes.length, "gene");
  const keep = (): void =>
    editPreparation(`Keep ${count} of a prior`, (draft) => {
      draft.genes.always = [...new Set([...draft.genes.always, ...genes])];
    });
  return (
    <Notice>
      The choice of genes leaves out {count} that both this file and your data have.{" "}
      <button type="button" class="small" onClick={keep}>
        Keep {count} too
      </button>
    </Notice>
  );
}

export function PriorFile({ file, variables }: { file: FileCoverage; variables: string[] }): JSX.Element {
  const nUnmatched = file.n_names - file.n_matched - file.not_chosen.length;
  return (
    <li>
      <div class="prior-file-head">
        <div class="grow">
          <strong>{file.file}</strong>
          {file.sources.length > 0 && <p class="hint">{summary(file)}</p>}
        </div>
        {file.n_names > 0 && (
          <meter aria-label={`Names matched in ${file.file}`} max={file.n_names} value={file.n_matched} />
        )}
      </div>
      {file.is_gene_list && <Link file={file} variables={variables} />}
      {file.problem && <Notice tone="warning">{file.problem}</Notice>}
      {file.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {file.not_chosen.length > 0 && <NotChosen genes={file.not_chosen} />}
      {nUnmatched + file.aliases.length > 0 && (
        <Fold title={nUnmatched > 0 ? `${formatCount(nUnmatched, "name")} did not match` : "Names matched by alias"}>
          {nUnmatched > 0 && (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
            <p class="name-list" tabIndex={0}>
              {file.unmatched.join(", ")}
              {nUnmatched > file.unmatched.length && ` and ${formatNumber(nUnmatched - file.unmatched.length)} more`}
            </p>
          )}
          {file.aliases.length > 0 && (
            <p class="hint">
              Matched by alias: {file.aliases.map(([theirs, ours]) => `${theirs} as ${ours}`).join(", ")}.
            </p>
          )}
        </Fold>
      )}
    </li>
  );
}
