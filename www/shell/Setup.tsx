// Files and settings, before a run.

import type { JSX } from "preact";
import { AdvancedMethodForm, MethodForm } from "../run/MethodForm";
import { editAnalysis, isTimeseries, redo, redoLabel, undo, undoLabel } from "../state/analysis";
import { filesToAdd, missingFiles } from "../state/files";
import { Card, Fold } from "../ui/blocks";
import { IconButton } from "../ui/icons";
import { Slot } from "../ui/Slot";
import { DropZone } from "./DropZone";
import { features } from "./features";
import { SeedField } from "./SeedField";

function MissingFiles(): JSX.Element {
  const names = missingFiles.value;
  const leaveOut = (): void =>
    editAnalysis("Leave out missing files", (draft) => {
      draft.inputs = draft.inputs.filter((input) => !names.includes(input.file));
    });
  return (
    <Card
      title="Add the same files again"
      hint="Your settings and results are here, but the data was not stored with them. To see the data behind edges, or to run again, add:"
    >
      <ul>
        {filesToAdd.value.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
      <DropZone title="Drop them here" />
      <div>
        <button type="button" onClick={leaveOut}>
          Go on without them
        </button>
      </div>
    </Card>
  );
}

export function Setup(): JSX.Element {
  const isComplete = missingFiles.value.length === 0;
  return (
    <div class="setup">
      <div class="stack">{isComplete ? <Slot features={features} name="Step" props={{}} /> : <MissingFiles />}</div>
      <Card
        title="Settings"
        actions={
          <>
            <IconButton
              icon="undo"
              label={`Undo${undoLabel.value ? `: ${undoLabel.value}` : ""}`}
              disabled={!undoLabel.value}
              onClick={undo}
            />
            <IconButton
              icon="redo"
              label={`Redo${redoLabel.value ? `: ${redoLabel.value}` : ""}`}
              disabled={!redoLabel.value}
              onClick={redo}
            />
          </>
        }
      >
        {!isTimeseries.value && <MethodForm />}
        {isComplete && <Slot features={features} name="Settings" props={{}} />}
        <Fold title="Advanced settings">
          {!isTimeseries.value && <AdvancedMethodForm />}
          <SeedField />
        </Fold>
      </Card>
    </div>
  );
}
