// What is drawn: search, the slider for the strongest edges, filters, and the chips that say what is on.
import { batch } from "@preact/signals";
import type { ComponentProps, JSX } from "preact";
import { currentView, editView } from "../state/runs";
import { highlight } from "../state/selection";
import { Segmented } from "../ui/fields";
import { nodeLabel } from "../ui/format";
import { IconButton } from "../ui/icons";
import { focusOn, inspect } from "./actions";
import { EdgeSlider } from "./EdgeSlider";
import { Filters } from "./Filters";
import { readableCount } from "./filter";
import { Search } from "./Search";
import { filtered } from "./shown";

export function Toolbar({ run, geneSets }: Omit<ComponentProps<typeof Filters>, "view">): JSX.Element | null {
  const [view, drawn] = [currentView.value, filtered.value];
  if (!view || !drawn) return null;
  const { network } = run.outcome;
  const { focus } = view;
  const find = (node: string): void =>
    batch(() => {
      // Lighting the node up is enough only where all of a readable network is drawn.
      if (focus || Math.min(drawn.edges.length, readableCount(drawn.available)) < drawn.available)
        focusOn({ node, steps: 1 });
      inspect({ node });
    });
  return (
    <>
      <div class="toolbar">
        <Search network={network} onFind={find} />
        <EdgeSlider
          shown={drawn.edges.length}
          available={drawn.available}
          onChange={(count) => editView({ max_edges: count })}
        />
        <Filters run={run} view={view} geneSets={geneSets} />
      </div>
      <div class="chips">
        {run.verdict && (
          <Segmented
            label="Colour of edges"
            value={view.against_reference}
            options={[
              [false, "Signs"],
              [true, "Against the reference"],
            ]}
            onChange={(value) => editView({ against_reference: value })}
          />
        )}
        {focus && drawn.centre !== undefined && (
          <div class="chip">
            <span>
              {focus.is_flow ? "Upstream and downstream of" : "Neighbours of"}{" "}
              <b>{nodeLabel(network.nodes[drawn.centre])}</b>
            </span>
            <Segmented
              label="Size of the neighbourhood"
              value={focus.steps}
              options={[
                [1, "1 step"],
                [2, "2 steps"],
              ]}
              onChange={(steps) => focusOn({ ...focus, steps })}
            />
            <IconButton icon="close" label="Show the whole network" onClick={() => focusOn(undefined)} />
          </div>
        )}
        {highlight.value && (
          <div class="chip">
            <span>{highlight.value.label}</span>
            <IconButton icon="close" label="Stop highlighting" onClick={() => (highlight.value = undefined)} />
          </div>
        )}
      </div>
    </>
  );
}
