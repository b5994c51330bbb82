// What is drawn: search, the slider for the strongest edges, filters, and the chips that say what is on.
import { batch } from "@preact/signals";
import type { ComponentProps, JSX } from "preact";
import { currentView, editView } from "../state/runs";
import { highlight } from "../state/selection";
import { Segmented, SliderField } from "../ui/fields";
import { formatNumber } from "../ui/format";
import { IconButton } from "../ui/icons";
import { focusOn, inspect } from "./actions";
import { Filters } from "./Filters";
import { Search } from "./Search";
import { filtered } from "./shown";

/** Past this many edges the slider is logarithmic, so that the readable range is not squeezed into its start. */
const SLIDER_STEPS = 100;

function EdgeSlider({ shown, available }: { shown: number; available: number }): JSX.Element {
  const isLinear = available <= SLIDER_STEPS;
  const fewest = 10;
  const span = Math.log(available / fewest);
  const counts = Array.from({ length: Math.min(available, SLIDER_STEPS) }, (_, step) =>
    isLinear ? step + 1 : Math.round(fewest * Math.exp((span * step) / (SLIDER_STEPS - 1))),
  );
  const stops = [...new Set(counts)];
  return (
    <SliderField
      label="Strongest edges"
      shown={shown === available ? `all ${formatNumber(available)}` : `${formatNumber(shown)} of ${formatNumber(available)}`}
      min={0}
      max={Math.max(0, stops.length - 1)}
      disabled={available < 2}
      value={Math.max(0, stops.findIndex((count) => count >= shown))}
      onChange={(stop) => editView({ max_edges: stops[stop] })}
    />
  );
}

export function Toolbar({ run, geneSets }: Omit<ComponentProps<typeof Filters>, "view">): JSX.Element | null {
  const [view, drawn] = [currentView.value, filtered.value];
  if (!view || !drawn) return null;
  const { network } = run.outcome;
  const { focus } = view;
  const find = (node: string): void =>
    batch(() => {
      // Where edges are hidden, lighting the node up would show only some of its neighbours.
      if (focus || drawn.edges.length < drawn.available) focusOn({ node, steps: 1 });
      inspect({ node });
    });
  return (
    <>
      <div class="toolbar">
        <Search network={network} onFind={find} />
        <EdgeSlider shown={drawn.edges.length} available={drawn.available} />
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
              Neighbours of <b>{focus.node}</b>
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
