// Stored work, as a list to open.
import type { ComponentChildren, JSX } from "preact";
import { cancelTasks, runTask } from "../state/tasks";
import { formatCount } from "../ui/format";
import { useAsync } from "../ui/useAsync";
import { leaveWork, openWork, workId } from "./autosave";
import { listWork, type Work } from "./store";

const MOST_RECENT = 3;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function WorkRow({
  work,
  onOpen,
  children,
}: {
  work: Work;
  onOpen?: () => void;
  children?: ComponentChildren;
}): JSX.Element {
  const isOpen = work.id === workId.value;
  const open = (): void => {
    onOpen?.();
    cancelTasks();
    runTask("Opening stored work", async () => {
      await leaveWork();
      await openWork(work.id);
    });
  };
  return (
    <li>
      <div class="grow">
        <p>{work.title}</p>
        <p class="hint">
          {when.format(work.savedAt)} · {formatCount(work.nRuns, "run")} ·{" "}
          {work.hasData ? "with sample data" : "no sample data"}
        </p>
      </div>
      {isOpen ? (
        <span class="badge good">Open here</span>
      ) : (
        <button type="button" aria-label={`Open ${work.title}`} onClick={open}>
          Open
        </button>
      )}
      {children}
    </li>
  );
}

export function RecentWork(): JSX.Element | null {
  const { value: stored = [] } = useAsync(listWork, []);
  if (stored.length === 0) return null;
  return (
    <section class="stack">
      <h2>Pick up where you left off</h2>
      <ul class="work-list">
        {stored.slice(0, MOST_RECENT).map((work) => (
          <WorkRow key={work.id} work={work} />
        ))}
      </ul>
    </section>
  );
}
