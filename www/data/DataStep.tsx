// The files, and the table that is prepared from them.
import "./data.css";
import type { JSX } from "preact";
import { analysis, hasRole, isTimeseries } from "../state/analysis";
import { FileList } from "./FileList";
import { PreparedTable } from "./PreparedTable";
import { QuestionCard } from "./QuestionCard";

export function DataStep(): JSX.Element {
  return (
    <>
      <QuestionCard />
      <FileList />
      {hasRole(analysis.value, "table") && !isTimeseries.value && <PreparedTable />}
    </>
  );
}
