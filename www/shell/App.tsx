import type { JSX } from "preact";
import { hasInputs, undoLabel } from "../state/analysis";
import { projectNumber } from "../state/project";
import { currentRun, screen } from "../state/runs";
import { tasks } from "../state/tasks";
import { Boundary } from "../ui/Boundary";
import { lazy } from "../ui/lazy";
import { FileReceiver } from "./DropZone";
import { Header, openDialog } from "./Header";
import { Messages, Tasks } from "./Status";
import { Welcome } from "./Welcome";

const Setup = lazy(async () => (await import("./Setup")).Setup);
const Results = lazy(async () => (await import("./Results")).Results);

export function App(): JSX.Element {
  const run = currentRun.value;
  const isOnResults = run && screen.value === "results";
  const hasWork = hasInputs.value || run || undoLabel.value;
  return (
    <>
      <FileReceiver />
      <Header />
      {!openDialog.value && <Messages />}
      <main aria-busy={tasks.value.length > 0 ? "true" : "false"}>
        <Boundary key={`${projectNumber.value} ${screen.value}`}>
          {isOnResults ? <Results run={run} /> : hasWork ? <Setup /> : <Welcome />}
        </Boundary>
        {!openDialog.value && <Tasks />}
      </main>
    </>
  );
}
