import type { JSX } from "preact";
import type { ExportFormat, Run } from "../engine/types";
import { engine } from "../state/engine";
import { jsonOf } from "../state/json";
import { downloadName } from "../state/runs";
import { runTask } from "../state/tasks";
import { download } from "../ui/download";

/** Downloads one of a run's tables. `name` goes into the file's. */
export function TableButton({
  run,
  format,
  label,
  name = format,
}: {
  run: Run;
  format: ExportFormat;
  label: string;
  name?: string;
}): JSX.Element {
  const save = (): Promise<void> =>
    runTask("Writing the table", async () =>
      download(downloadName(name, "tsv"), await engine.call("run_file", [await jsonOf(run), format])),
    );
  return (
    <button type="button" class="small" onClick={save}>
      {label}
    </button>
  );
}
