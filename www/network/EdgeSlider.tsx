import type { JSX } from "preact";
import { SliderField } from "../ui/fields";
import { formatNumber } from "../ui/format";

/** Past this many edges the slider is logarithmic, so that the readable range is not squeezed into its start. */
const SLIDER_STEPS = 100;

export function EdgeSlider({
  shown,
  available,
  onChange,
}: {
  shown: number;
  available: number;
  onChange: (count: number) => void;
}): JSX.Element {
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
      shown={
        shown === available ? `all ${formatNumber(available)}` : `${formatNumber(shown)} of ${formatNumber(available)}`
      }
      min={0}
      max={Math.max(0, stops.length - 1)}
      disabled={available < 2}
      value={Math.max(
        0,
        stops.findIndex((count) => count >= shown),
      )}
      onChange={(stop) => onChange(stops[stop])}
    />
  );
}
