// The buttons of the Export dialog.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { CallOptions } from "../engine/engine";
import { runTask } from "../state/tasks";
import { download } from "../ui/download";

export function Choice({
  label,
  hint,
  onClick,
  disabled,
}: {
  label: string;
  hint: string;
  onClick: () => void;
  disabled?: boolean;
}): JSX.Element {
  const id = useId();
  return (
    <button type="button" class="choice" aria-label={label} aria-describedby={id} disabled={disabled} onClick={onClick}>
      {label}
      <span id={id} class="hint">
        {hint}
      </span>
    </button>
  );
}

export function Download(props: {
  label: string;
  hint: string;
  file: string;
  make: (options: CallOptions) => Promise<string | Blob>;
}): JSX.Element {
  const save = (): Promise<void> =>
    runTask(`Making ${props.file}`, async (options) => {
      const contents = await props.make(options);
      options.signal.throwIfAborted();
      download(props.file, contents, "application/octet-stream");
    });
  return <Choice label={props.label} hint={props.hint} onClick={save} />;
}
