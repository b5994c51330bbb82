// The exported page: the viewer's script and styles, and one run, in one HTML file.
import { cut } from "../engine/pieces";
import type { Project, Run } from "../engine/types";
import { posteriorOf } from "../state/outcome";
import { methodsOf } from "../state/study";
import styles from "../styles/index.css?inline";
import { pause } from "../ui/pause";
import type { Exhibit } from "./viewer";
// A worker is bundled whole and on its own, which is just what the viewer needs.
import viewerUrl from "./viewer.tsx?worker&url";

const dataElement = (value: object): Blob =>
  new Blob([`<script type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>\n`]);

export async function standalonePage(project: Project, shown: Run): Promise<Blob> {
  const response = await fetch(viewerUrl).catch(() => undefined);
  if (!response?.ok) throw new Error("The viewer could not be fetched. Check the connection and try again.");
  const { network, n_samples, notes, account } = shown.outcome;
  const { false_edges, confirmation, detectable } = posteriorOf(shown) ?? {};
  const report = { kind: shown.outcome.report.kind, false_edges, confirmation, detectable };
  // Only what the viewer shows is written, so nothing else can slip out.
  const exhibit: Exhibit = {
    run: {
      id: shown.id,
      version: shown.version,
      analysis: { seed: shown.analysis.seed },
      outcome: { network, n_samples, notes, account, report },
      communities: shown.communities,
      verdict: shown.verdict,
      findings: shown.findings,
    },
    view: project.views.find((view) => view.run === shown.id),
    methods: await methodsOf(shown),
  };
  const script = (await response.text()).replace(/<(?=\/script|!--)/gi, "\\x3c");
  // In pieces, so that neither writing nor opening a large network stalls its page.
  const { frame, pieces } = cut(exhibit);
  const data = [dataElement(frame)];
  for (const piece of pieces) data.push(await pause().then(() => dataElement(piece)));
  const head = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>Network · Edgewise</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
`;
  return new Blob([head, ...data, `<script type="module">${script}</script>\n</body>\n</html>\n`]);
}
