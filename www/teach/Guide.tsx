// An example's guided text, and its simulator's sliders.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Example } from "../engine/types";
import { findExample, type GalleryEntry, sliderValues } from "../examples/examples";
import { example } from "../state/project";
import { tasks } from "../state/tasks";
import { Section } from "../ui/blocks";
import { SliderField } from "../ui/fields";
import { GUIDES } from "./guides";
import { resimulate } from "./open";

function Simulator({ entry, chosen }: { entry: GalleryEntry; chosen: Example }): JSX.Element {
  const [values, setValues] = useState(sliderValues(entry, chosen.sliders));
  return (
    <Section title="Simulator">
      {entry.sliders?.map(({ usual, ...slider }, index) => (
        <SliderField
          key={slider.label}
          {...slider}
          value={values[index] ?? usual}
          onChange={(value) => setValues(values.with(index, value))}
        />
      ))}
      <button
        type="button"
        disabled={tasks.value.length > 0}
        onClick={() => resimulate({ ...chosen, sliders: values })}
      >
        Simulate and learn
      </button>
    </Section>
  );
}

export function Guide(): JSX.Element | null {
  const chosen = example.value;
  const entry = chosen && findExample(chosen.name);
  if (!entry) return null;
  const { story, steps, source } = GUIDES[entry.name];
  return (
    <>
      <div class="section">
        <h2>{entry.title}</h2>
        <p>{story}</p>
      </div>
      <ol class="steps">
        {steps.map(({ text, action, act }) => (
          <li key={action}>
            <span>
              {text}{" "}
              <button type="button" class="link" disabled={tasks.value.length > 0} onClick={act}>
                {action}
              </button>
            </span>
          </li>
        ))}
      </ol>
      {entry.sliders && <Simulator entry={entry} chosen={chosen} />}
      <p class="hint">{source}</p>
    </>
  );
}
