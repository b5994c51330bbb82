// The files, and the table that is prepared from them.
import "./data.css";
import type { JSX } from "preact";
import { analysis, isTimeseries } from "../state/analysis";
import { FileList } from "./FileList";
import { PreparedTable } from "./PreparedTable";

export function DataStep(): JSX.Element {
  const hasTable = analysis.value.inputs.some((input) => input.role === "table");
  return (
    <>
      <FileList />
      {hasTable && !isTimeseries.value && <PreparedTable />}
    </>
  );
}
