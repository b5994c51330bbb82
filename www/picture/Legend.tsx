import type { JSX } from "preact";
import { colour } from "../ui/palette";
import { pathAttributes } from "./marks";
import { SAMPLE_WIDTH, sampleMarks } from "./shapes";
import type { LegendEntry } from "./types";

export function Legend({ entries }: { entries: LegendEntry[] }): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <ul class="legend" aria-label="Legend">
      {entries.map((entry) => (
        <li key={entry.label}>
          <svg width={SAMPLE_WIDTH} height="16" aria-hidden="true">
            {sampleMarks(entry, 0, 8).map((mark) => (
              <path key={mark.path} {...pathAttributes(mark, colour)} />
            ))}
          </svg>
          {entry.label}
        </li>
      ))}
    </ul>
  );
}
