// Plain building blocks.
import type { ComponentChildren, JSX } from "preact";
import type { Note } from "../engine/types";
import { type Colour, colour } from "./palette";
import type { Async } from "./useAsync";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** A step of the set-up, or a block of a full tab. */
export function Card(props: Titled & { hint?: ComponentChildren; actions?: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={props.title}>
      <div class="card-head">
        <div>
          <h2>{props.title}</h2>
          {props.hint && <p class="hint">{props.hint}</p>}
        </div>
        {props.actions && <div class="row">{props.actions}</div>}
      </div>
      {props.children}
    </section>
  );
}

/** A titled part of a card, a side tab or an inspector. */
export function Section({ title, children }: Titled): JSX.Element {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Fold({ title, open, children }: Titled & { open?: boolean }): JSX.Element {
  return (
    <details class="fold" open={open}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Notice(props: { tone?: "info" | "warning" | "error"; children: ComponentChildren }): JSX.Element {
  const { tone = "info", children } = props;
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}

/** Those of the notes that are warnings. */
export function Warnings({ of }: { of: Note[] }): JSX.Element {
  return (
    <>
      {of
        .filter(({ severity }) => severity === "warning")
        .map(({ text }) => (
          <Notice key={text} tone="warning">
            {text}
          </Notice>
        ))}
    </>
  );
}

/** Headline figures: `[["Precision", "0.82"], ...]`. */
export function Stats({ items }: { items: [label: string, value: ComponentChildren][] }): JSX.Element {
  return (
    <dl class="stats">
      {items.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Swatch({ of }: { of: Colour }): JSX.Element {
  return <span class="swatch" style={{ background: colour(of) }} />;
}

export function Loading(): JSX.Element {
  return <p class="loading">Loading…</p>;
}

/** Shows the value of `useAsync`, or why there is none. */
export function Await<T>({
  of,
  children,
}: {
  of: Async<T | undefined>;
  children: (value: T) => ComponentChildren;
}): JSX.Element {
  if (of.error) return <Notice tone="warning">{of.error}</Notice>;
  if (of.value === undefined) return of.loading ? <Loading /> : <span hidden />;
  return <>{children(of.value)}</>;
}
