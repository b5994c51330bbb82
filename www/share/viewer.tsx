// The script of an exported page: the explorer on one run, with no engine and no data.

import { type JSX, render } from "preact";
import { restore } from "../engine/pieces";
import type { Analysis, Outcome, Run, View } from "../engine/types";
import { Explorer } from "../network/Explorer";
import { follow, printableNetwork } from "../network/shown";
import { pausingRunner } from "../picture/forces";
import { Layout } from "../picture/layout";
import { saveSvg } from "../picture/onShow";
import { notesOf } from "../state/outcome";
import { addRun } from "../state/runs";
import { Warnings } from "../ui/blocks";
import { Logo } from "../ui/Logo";
import { pause } from "../ui/pause";
import { ThemeButton } from "../ui/ThemeButton";

export interface Exhibit {
  run: Pick<Run, "id" | "version" | "communities" | "verdict" | "findings"> & {
    analysis: Pick<Analysis, "seed">;
    outcome: Pick<Outcome, "network" | "n_samples" | "notes" | "account"> & { report: Pick<Outcome["report"], "kind"> };
  };
  view: View | undefined;
  methods: string;
}

// A page opened from disk may not start workers.
const layout = new Layout(pausingRunner());

function Viewer({ run, methods }: { run: Run; methods: string }): JSX.Element {
  const panels = [{ id: "methods", label: "Methods", component: (): JSX.Element => <p class="prose">{methods}</p> }];
  const save = (): Promise<void> => saveSvg(printableNetwork(layout));
  return (
    <>
      <header class="header">
        <h1>
          <Logo />
          Edgewise
        </h1>
        <p class="hint">Results only. This page holds no sample’s name or value.</p>
        <div class="header-tools">
          <ThemeButton />
          <button type="button" onClick={save}>
            Download figure
          </button>
        </div>
      </header>
      <main class="results">
        <Warnings of={notesOf(run)} />
        <Explorer run={run} layout={layout} panels={panels} features={[]} />
      </main>
    </>
  );
}

async function readExhibit(): Promise<Exhibit> {
  const [frame, ...pieces] = document.querySelectorAll('script[type="application/json"]');
  const exhibit: Exhibit = JSON.parse(frame.textContent);
  for (const piece of pieces) {
    restore(exhibit, JSON.parse(piece.textContent));
    await pause();
  }
  return exhibit;
}

readExhibit().then(async (exhibit) => {
  const run = { ...exhibit.run, files: [] } as unknown as Run;
  addRun(run, exhibit.view as View);
  follow(layout);
  await pause();
  render(<Viewer run={run} methods={exhibit.methods} />, document.body);
});
