// Two networks on one layout, with their shared and differing edges.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { EdgeSlider } from "../network/EdgeSlider";
import { readableCount } from "../network/filter";
import { fullWeightOf } from "../network/lookup";
import { edgeWidth, headOf, kindLegend, plainNode } from "../network/style";
import { NetworkPicture } from "../picture/NetworkPicture";
import type { Picture } from "../picture/types";
import { useLayout } from "../picture/useLayout";
import { editView, viewPart } from "../state/runs";
import { Stats, Swatch } from "../ui/blocks";
import { type Column, DataTable } from "../ui/DataTable";
import { Segmented } from "../ui/fields";
import { formatCount, formatNumber, formatPercent, nodeLabel } from "../ui/format";
import type { Share, Union, UnionEdge } from "./union";

const STYLES = {
  both: { colour: "unsigned" },
  first: { colour: "negative" },
  second: { colour: "positive", dashed: true },
} as const;

const [sideBySide, onlyDifferences] = [viewPart("side_by_side"), viewPart("differences_only")];
const mostEdges = viewPart("compared_edges");

type Words = Record<Share, string>;

/** Every picture of one `drawn` has the same nodes, so they can share a layout. */
function pictureOf(union: Union, drawn: UnionEdge[], words: Words, shares: Share[]): Picture {
  const used = [...new Set(drawn.flatMap(({ source, target }) => [source, target]))];
  const position = new Map(used.map((node, index) => [node, index]));
  const weightOf = ({ weights: [first, second] }: UnionEdge): number => first ?? second ?? 0;
  const fullWeight = fullWeightOf(drawn.map(weightOf));
  const nodes = used.map((node) => plainNode(union.nodes[node]));
  const edges = drawn
    .filter(({ share }) => shares.includes(share))
    .map((edge) => ({
      source: position.get(edge.source) as number,
      target: position.get(edge.target) as number,
      width: Math.max(1.3, edgeWidth(weightOf(edge), fullWeight)),
      head: headOf(edge, union.directed),
      faint: edge.isApart,
      ...STYLES[edge.share],
    }));
  return {
    nodes,
    edges,
    legend: [...shares.map((share) => ({ label: words[share], edge: STYLES[share] })), ...kindLegend(nodes)],
  };
}

function captionOf({ edges }: Union, drawn: UnionEdge[], differencesOnly: boolean, shares: Share[]): string {
  const count = (among: UnionEdge[]): number => among.filter(({ share }) => shares.includes(share)).length;
  const which = `${formatNumber(count(drawn))} of ${formatNumber(count(edges))} edges are drawn, the strongest first.`;
  return differencesOnly ? `${which} Those in both networks are left out.` : which;
}

export function Comparison({
  union,
  names,
  seed,
}: {
  union: Union;
  names: [string, string];
  seed: number;
}): JSX.Element {
  const [isSideBySide, differencesOnly] = [sideBySide.value ?? false, onlyDifferences.value ?? false];
  const limit = mostEdges.value;
  const [chosen, setChosen] = useState<UnionEdge>();
  const words: Words = { both: "In both", first: `Only in ${names[0]}`, second: `Only in ${names[1]}` };

  const found = ({ share, isApart }: UnionEdge): string =>
    isApart ? `Not tested in ${names[share === "first" ? 1 : 0]}` : words[share];

  const rows = useMemo(
    () => union.edges.filter(({ share, isApart }) => !differencesOnly || (share !== "both" && !isApart)),
    [union, differencesOnly],
  );
  const comparable = useMemo(() => rows.filter(({ isApart }) => !isApart), [rows]);
  const strongest = useMemo(() => comparable.slice(0, limit ?? readableCount(comparable.length)), [comparable, limit]);
  const extra = chosen && !strongest.includes(chosen) ? chosen : undefined;
  const [whole, ...halves] = useMemo(() => {
    const drawn = extra ? [...strongest, extra] : strongest;
    const parts: Share[][] = [
      ["both", "first", "second"],
      ["both", "first"],
      ["both", "second"],
    ];
    return parts.map((shares) => ({
      picture: pictureOf(union, drawn, words, shares),
      printed: {
        ...pictureOf(union, strongest, words, shares),
        caption: captionOf(union, strongest, differencesOnly, shares),
      },
      edges: drawn.filter(({ share }) => shares.includes(share)),
    }));
  }, [union, strongest, extra]);
  const layout = useLayout(whole.picture, seed);
  const show = ({ picture, printed, edges }: typeof whole, label: string): JSX.Element => (
    <NetworkPicture
      label={label}
      picture={picture}
      printed={printed}
      layout={layout}
      height={500}
      picked={chosen && edges.includes(chosen) ? { edge: edges.indexOf(chosen) } : undefined}
      onPick={(picked) => setChosen(picked && "edge" in picked ? edges[picked.edge] : undefined)}
    />
  );

  const columns: Column<UnionEdge>[] = [
    { label: union.directed ? "Regulator" : "Variable", value: (edge) => nodeLabel(union.nodes[edge.source]) },
    { label: union.directed ? "Target" : "Linked to", value: (edge) => nodeLabel(union.nodes[edge.target]) },
    {
      label: "Found",
      value: found,
      render: (edge) => (
        <>
          {!edge.isApart && <Swatch of={STYLES[edge.share].colour} />} {found(edge)}
        </>
      ),
    },
    ...names.flatMap((name, side) =>
      union.edges.some(({ weights }) => weights[side] !== undefined)
        ? [{ label: `Weight in ${name}`, numeric: true, value: (edge: UnionEdge) => edge.weights[side] }]
        : [],
    ),
  ];
  const { counts } = union;
  const nComparable = union.edges.length - counts.apart;
  return (
    <>
      <div class="controls">
        <Stats
          items={[
            ["in both", formatNumber(counts.both)],
            [`only in ${names[0]}`, formatNumber(counts.first)],
            [`only in ${names[1]}`, formatNumber(counts.second)],
            ["overlap (Jaccard)", nComparable > 0 ? formatPercent(counts.both / nComparable) : "–"],
          ]}
        />
        <EdgeSlider
          shown={strongest.length}
          available={comparable.length}
          onChange={(compared_edges) => editView({ compared_edges })}
        />
        <div class="row">
          <Segmented
            label="Edges"
            value={differencesOnly}
            options={[
              [false, "All"],
              [true, "Differences"],
            ]}
            onChange={(differences_only) => editView({ differences_only })}
          />
          <Segmented
            label="Arrangement"
            value={isSideBySide}
            options={[
              [false, "Together"],
              [true, "Side by side"],
            ]}
            onChange={(side_by_side) => editView({ side_by_side })}
          />
        </div>
      </div>
      {counts.apart > 0 && (
        <p class="hint">
          Set apart: {formatCount(counts.apart, "edge")} with a variable that only one of the runs has. The table lists
          them last, and the counts and the picture leave them out.
        </p>
      )}
      {isSideBySide ? (
        <div class="columns pair">{halves.map((half, side) => show(half, `Edges of ${names[side]}`))}</div>
      ) : (
        show(whole, `${names[0]} against ${names[1]}`)
      )}
      <DataTable
        label="compared edges"
        rows={rows}
        columns={columns}
        filterable
        minWidth={620}
        height={8}
        isSelected={(edge) => edge === chosen}
        onSelect={setChosen}
      />
    </>
  );
}
