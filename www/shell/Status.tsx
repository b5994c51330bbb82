// Progress and messages.
import type { JSX } from "preact";
import { cancelTasks, dismissMessage, messages, type Task, tasks } from "../state/tasks";
import { formatPercent } from "../ui/format";
import { IconButton } from "../ui/icons";

function Progress({ task }: { task: Task }): JSX.Element {
  const progress = task.progress.value;
  return (
    <div class="task">
      <div class="grow">
        <div class="field-label">
          <span role="status">{task.label}</span>
          <span class="field-value">{progress && formatPercent(progress.fraction)}</span>
        </div>
        {progress ? (
          <progress aria-label={task.label} value={progress.fraction} />
        ) : (
          <progress key="unknown" aria-label={task.label} />
        )}
        <p class="hint">{progress?.stage ?? "Starting"}</p>
      </div>
      <button type="button" onClick={cancelTasks}>
        Cancel
      </button>
    </div>
  );
}

export function Tasks(): JSX.Element | null {
  // Tasks queue for the one engine, so the first that reports is the one at work.
  const task = tasks.value.find(({ progress }) => progress.value) ?? tasks.value[0];
  return task ? <Progress task={task} /> : null;
}

export function Messages(): JSX.Element {
  return (
    <div class="messages" aria-live="polite">
      {messages.value.map((message) => (
        <div key={message.text} class={`notice ${message.tone}`} role={message.tone === "error" ? "alert" : undefined}>
          <span class="grow">{message.text}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => dismissMessage(message)} />
        </div>
      ))}
    </div>
  );
}
