import type { JSX } from "preact";
import { engine } from "../state/engine";
import { runTask } from "../state/tasks";
import { Field } from "../ui/fields";

interface Props {
  label: string;
  hint: string;
  placeholder?: string;
  value: string[];
  onChange: (names: string[]) => void;
}

/** A box to paste names into. */
export function NamesField({ label, hint, placeholder, value, onChange }: Props): JSX.Element {
  const text = value.join(" ");
  // As a task, so that a run that is started at once waits for the names.
  const commit = (pasted: string): Promise<void> =>
    runTask("Reading the names", async () => onChange(await engine.call("pasted_names", [pasted])));
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <textarea
          {...attributes}
          key={text}
          rows={3}
          spellcheck={false}
          placeholder={placeholder ?? "Names, separated by spaces, commas or lines"}
          defaultValue={text}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
