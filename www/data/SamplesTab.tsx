// How the files' samples were matched, and the filters that keep some of them.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { JoinReport, LevelCount, Overview, SampleFilter, VariableDetail } from "../engine/types";
import { analysis } from "../state/analysis";
import { Await, Section } from "../ui/blocks";
import { CheckField, Menu, NumberField } from "../ui/fields";
import { formatCount, formatNumber } from "../ui/format";
import { IconButton } from "../ui/icons";
import { Names, Notes } from "./Account";
import { editPreparation, editsByName, MOST_OFFERED, setPreparation, shownName } from "./edits";
import { isDescriptive } from "./reasons";
import { useDetail } from "./VariableEditor";

function Join({ join }: { join: JoinReport }): JSX.Element {
  const groups = [
    [join.unmatched, "not in this file"],
    [join.unused, "only in this file"],
    [join.ambiguous, "with several differing rows"],
    [join.sharing, "sharing a row"],
  ] as const;
  return (
    <div class="join">
      <p>
        <strong>{join.file}</strong> <span class="badge good">{formatNumber(join.n_matched)} matched</span>
      </p>
      <p class="hint">
        Joined to {join.with} {join.how}.
      </p>
      {groups.map(
        ([names, words]) =>
          names.length > 0 && (
            <Names key={words} names={names} label={`${formatCount(names.length, "sample")} ${words}`} />
          ),
      )}
    </div>
  );
}

function setFilter(variable: string, change: Partial<SampleFilter> | undefined): void {
  editPreparation(`${change ? "Filter by" : "Stop filtering by"} ${variable}`, (draft) => {
    const others = draft.filters.filter((filter) => filter.variable !== variable);
    const before = draft.filters.find((filter) => filter.variable === variable);
    const after = {
      variable,
      levels: [],
      minimum: undefined,
      maximum: undefined,
      keep_missing: false,
      ...before,
      ...change,
    };
    if (!change) draft.filters = others;
    else
      draft.filters = before ? draft.filters.map((filter) => (filter === before ? after : filter)) : [...others, after];
  });
}

interface ConditionProps {
  variable: string;
  filter?: SampleFilter;
  detail: VariableDetail;
}

function Bounds({ variable, filter, detail: { range, n_without_value } }: ConditionProps): JSX.Element {
  const change = (change: Partial<SampleFilter>): void => {
    const { minimum, maximum } = { ...filter, ...change };
    setFilter(variable, (minimum ?? maximum) === undefined ? undefined : change);
  };
  const bound = (key: "minimum" | "maximum", label: string, usual?: number): JSX.Element => (
    <NumberField
      label={label}
      value={filter?.[key]}
      placeholder={usual === undefined ? undefined : formatNumber(usual)}
      onChange={(value) => change({ [key]: value })}
      onClear={() => filter && change({ [key]: undefined })}
    />
  );
  return (
    <div class="row">
      {bound("minimum", "At least", range?.[0])}
      {bound("maximum", "At most", range?.[2])}
      {filter && n_without_value > 0 && (
        <CheckField
          label={`No value (${formatNumber(n_without_value)})`}
          value={filter.keep_missing ?? false}
          onChange={(keep_missing) => setFilter(variable, { keep_missing })}
        />
      )}
    </div>
  );
}

/** A box for each level as merging names it, which stands for all of the file's levels in it. */
function LevelBoxes({ variable, filter, detail: { levels, n_without_value } }: ConditionProps): JSX.Element {
  const merges = editsByName(analysis.value.preparation).get(variable)?.merges ?? [];
  const groups = new Map<string, LevelCount[]>();
  for (const level of levels) {
    const name = merges.find((merge) => merge.level === level.name)?.into || level.name;
    groups.set(name, [...(groups.get(name) ?? []), level]);
  }
  const isKept = (name: string, level: LevelCount): boolean =>
    !filter ||
    filter.levels.includes(level.name) ||
    (filter.levels.includes(name) && !merges.some((merge) => merge.level === name));
  const kept = [...groups].flatMap(([name, group]) => group.filter((level) => isKept(name, level)));
  const keepsMissing = filter?.keep_missing ?? true;
  const keep = (chosen: LevelCount[], keep_missing: boolean): void => {
    const keepsAll = chosen.length === levels.length && (keep_missing || n_without_value === 0);
    const change = { levels: chosen.map(({ name }) => name), keep_missing: keep_missing && n_without_value > 0 };
    setFilter(variable, keepsAll ? undefined : change);
  };
  const count = (some: LevelCount[]): string => formatNumber(some.reduce((sum, level) => sum + level.count, 0));
  return (
    <div class="row filter-levels">
      {[...groups].map(([name, group]) => {
        const inside = kept.filter((level) => group.includes(level));
        const others = kept.filter((level) => !group.includes(level));
        const part = inside.length > 0 && inside.length < group.length ? `${count(inside)} of ` : "";
        return (
          <CheckField
            key={name}
            label={`${name} (${part}${count(group)})`}
            value={inside.length > 0}
            disabled={inside.length > 0 && others.length === 0}
            onChange={(isKept) => keep(isKept ? [...others, ...group] : others, keepsMissing)}
          />
        );
      })}
      {n_without_value > 0 && (
        <CheckField
          label={`No value (${formatNumber(n_without_value)})`}
          value={keepsMissing}
          onChange={(keep_missing) => keep(kept, keep_missing)}
        />
      )}
    </div>
  );
}

/** A filter keeps its form when its variable is retyped, and is shown in that form. */
function Conditions(props: ConditionProps): JSX.Element {
  const { filter, detail } = props;
  if (filter ? filter.levels.length === 0 : detail.range) return <Bounds {...props} />;
  if (detail.levels.length > 0) return <LevelBoxes {...props} />;
  const tooMany = "It has too many levels to list. If they are numbers, make it continuous under Variables.";
  return <p class="hint">{filter ? `Keeps ${filter.levels.join(", ")}.` : tooMany}</p>;
}

function Filter(props: { variable: string; overview: Overview; onRemove: () => void }): JSX.Element {
  const { variable, overview, onRemove } = props;
  const { preparation } = analysis.value;
  const filter = preparation.filters.find((each) => each.variable === variable);
  const name = shownName(variable, editsByName(preparation).get(variable));
  const detail = useDetail(variable, overview);
  return (
    <fieldset class="filter" aria-label={`Filter by ${name}`}>
      <div class="row">
        <strong class="grow">{name}</strong>
        <IconButton icon="close" label={`Remove the filter by ${name}`} onClick={onRemove} />
      </div>
      {overview.variables.some((row) => row.name === variable) ? (
        <Await of={detail}>{(detail) => <Conditions variable={variable} filter={filter} detail={detail} />}</Await>
      ) : (
        <p class="hint">No file has this variable now. The filter will hold again when one does.</p>
      )}
    </fieldset>
  );
}

export function SamplesTab({ overview }: { overview: Overview }): JSX.Element {
  const { preparation } = analysis.value;
  // A filter is in the analysis only while it has a condition, and stays on show without one.
  const [opened, setOpened] = useState(() => preparation.filters.map(({ variable }) => variable));
  const filtered = [...new Set([...opened, ...preparation.filters.map(({ variable }) => variable)])];
  const candidates = useMemo(() => {
    const usable = overview.variables.filter((row) => row.variable_type !== "gene" && isDescriptive(row));
    return usable.slice(0, MOST_OFFERED).map(({ name }) => name);
  }, [overview]);
  const edits = editsByName(preparation);
  const offered = candidates
    .filter((name) => !filtered.includes(name))
    .map((name) => [name, shownName(name, edits.get(name))] as const);
  const remove = (variable: string): void => {
    setOpened(opened.filter((other) => other !== variable));
    if (preparation.filters.some((filter) => filter.variable === variable)) setFilter(variable, undefined);
  };
  const hasRepeats = overview.joins.some((join) => join.ambiguous.length > 0);
  return (
    <>
      {overview.joins.length > 0 && (
        <Section title="Joins">
          <div class="columns joins">
            {overview.joins.map((join) => (
              <Join key={join.file} join={join} />
            ))}
          </div>
          {hasRepeats && (
            <CheckField
              label="Take the first of several differing rows"
              hint="Otherwise a sample that matches more than one row is left out."
              value={preparation.join_first_match}
              onChange={(join_first_match) => setPreparation("Change how repeated samples join", { join_first_match })}
            />
          )}
        </Section>
      )}
      <Section title="Filters">
        {overview.has_normal_tissue && (
          <CheckField
            label="Keep normal tissue among the tumours"
            hint="TCGA gives a normal sample its patient's tumour annotations, such as ER status, so they are left out by default."
            value={preparation.keep_normal_tissue}
            onChange={(keep_normal_tissue) => setPreparation("Change the use of normal tissue", { keep_normal_tissue })}
          />
        )}
        {filtered.map((variable) => (
          <Filter key={variable} variable={variable} overview={overview} onRemove={() => remove(variable)} />
        ))}
        {offered.length > 0 ? (
          <div key={filtered.length}>
            <Menu<string | undefined>
              label="Filter samples by"
              value={undefined}
              options={[[undefined, "Filter samples by…"], ...offered]}
              onChange={(variable) => variable !== undefined && setOpened([...filtered, variable])}
            />
          </div>
        ) : (
          filtered.length === 0 && <p class="hint">Add a table of clinical variables to filter the samples by them.</p>
        )}
      </Section>
      <Notes
        overview={{ ...overview, notes: overview.notes.filter(({ code }) => code !== "joined") }}
        topic="samples"
      />
    </>
  );
}
