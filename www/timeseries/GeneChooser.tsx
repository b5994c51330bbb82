import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Suggestions } from "../ui/Suggestions";

interface Props {
  label: string;
  genes: string[];
  value?: string;
  /** Gets `undefined` when the box is emptied. */
  onChange: (gene: string | undefined) => void;
}

/** A search box that completes gene names. */
export function GeneChooser({ label, genes, value, onChange }: Props): JSX.Element {
  const list = useId();
  const [text, setText] = useState("");
  const choose = (entered: string): void => {
    const typed = entered.trim();
    setText(typed);
    const gene = genes.includes(typed) ? typed : genes.find((name) => name.toLowerCase() === typed.toLowerCase());
    if (gene !== undefined || typed === "") onChange(gene);
  };
  return (
    <>
      <input
        type="search"
        class="gene-chooser"
        list={list}
        aria-label={label}
        placeholder={label}
        defaultValue={value}
        onInput={(event) => choose(event.currentTarget.value)}
      />
      <Suggestions id={list} names={genes} typed={text} />
    </>
  );
}
