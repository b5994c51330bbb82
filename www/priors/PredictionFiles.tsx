import type { JSX } from "preact";
import { downloadName } from "../state/runs";
import { download } from "../ui/download";

/** A button for each table of a prediction of `target`. */
export function PredictionFiles({ target, tables }: { target: string; tables: Record<string, string> }): JSX.Element {
  return (
    <>
      {Object.entries(tables).map(([name, text]) => (
        <button
          key={name}
          type="button"
          class="small"
          onClick={() => download(downloadName(`prediction ${target} ${name}`, "tsv"), text)}
        >
          Download {name}
        </button>
      ))}
    </>
  );
}
