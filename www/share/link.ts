// Addresses that open something: an example with its settings and view, or a project beside the app.

import type { Project } from "../engine/types";
import { leaveWork } from "../keep/autosave";
import { readProjectFile } from "../keep/projectFile";
import { startEngine } from "../state/analysis";
import { engine } from "../state/engine";
import { projectNumber } from "../state/project";
import { runTask } from "../state/tasks";
import { openExample } from "../teach/open";

const OPENED = "opened";
const DAMAGED = "This link is incomplete or damaged. Ask for it again, and copy all of it.";

async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function unpack(code: string): Promise<string> {
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  } catch {
    throw new Error(DAMAGED);
  }
}

/** `project` has an example, no runs, and at most one view. It rides in the fragment, which no server sees. */
export async function linkTo(project: Project): Promise<string> {
  const views = project.views.map((view) => ({
    ...view,
    places: view.places.map((place) => ({ ...place, x: Math.round(place.x), y: Math.round(place.y) })),
  }));
  const state = await pack(JSON.stringify({ ...project, views }));
  return `${location.origin}${location.pathname}#example=${project.example?.name}&state=${state}`;
}

function openLink(name: string, state: string | null): Promise<void> {
  if (state === null) return openExample({ name, sliders: [] });
  return runTask("Opening the link", async () => {
    const { example, analysis, views } = await engine.call("read_project", ["This link", await unpack(state)]);
    if (!example) throw new Error(DAMAGED);
    await openExample(example, analysis, views[0]);
  });
}

function openHosted(path: string): Promise<void> {
  return runTask("Opening the project", async (options) => {
    const address = new URL(path, location.href);
    if (address.origin !== location.origin)
      throw new Error("A project can be opened only from the site that this page is on.");
    // This mode also refuses a redirect to another site.
    const response = await fetch(address, { mode: "same-origin", signal: options.signal }).catch(() => undefined);
    if (!response?.ok) throw new Error(`The project ${path} was not found on this site.`);
    await startEngine();
    const open = await readProjectFile(path, await response.blob(), options);
    await leaveWork();
    await open();
  });
}

/** Opens what the address names, if anything. Once it has, a reload brings back the user's changes instead. */
export function followAddress(): Promise<void> | undefined {
  const address = new URL(location.href);
  const fragment = new URLSearchParams(address.hash.slice(1));
  const [name, path] = [fragment.get("example"), address.searchParams.get("project")];
  if ((name === null && path === null) || history.state === OPENED) return undefined;
  const before = projectNumber.value;
  const opening = name !== null ? openLink(name, fragment.get("state")) : openHosted(path as string);
  return opening.then(() => {
    if (projectNumber.value !== before) history.replaceState(OPENED, "", address);
  });
}
