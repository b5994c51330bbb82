// Addresses that open something: an example with its settings and view, or a project beside the app.

import type { Place, Project } from "../engine/types";
import { keepsWork, leaveWork, resumeWork } from "../keep/autosave";
import { readProjectFile } from "../keep/projectFile";
import { startEngine } from "../state/analysis";
import { engine } from "../state/engine";
import { missingFiles } from "../state/files";
import { projectNumber } from "../state/project";
import { messages, runTask, showMessage } from "../state/tasks";
import { openExample } from "../teach/open";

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
  const rounded = (places: Place[]): Place[] =>
    places.map((place) => ({ ...place, x: Math.round(place.x), y: Math.round(place.y) }));
  const views = project.views.map((view) => ({
    ...view,
    places: rounded(view.places),
    before_focus: view.before_focus && { ...view.before_focus, places: rounded(view.before_focus.places) },
  }));
  const example = project.example && { ...project.example, sliders: views[0]?.sliders ?? project.example.sliders };
  const state = await pack(JSON.stringify({ ...project, example, views, studies: [] }));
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

/** What the browser's history holds for an address that has been opened. */
interface Opened {
  /** Of the host's project file. */
  checksum?: number;
}

const resumes = async (opened: Opened | null): Promise<boolean> => opened !== null && keepsWork.value && resumeWork();

/** Gives the file's checksum. The visitor's changes stand for as long as the host's file is the same. */
function openHosted(path: string, opened: Opened | null): Promise<number | undefined> {
  return runTask("Opening the project", async (options) => {
    const address = new URL(path, location.href);
    if (address.origin !== location.origin)
      throw new Error("A project can be opened only from the site that this page is on.");
    // This mode also refuses a redirect to another site.
    const request = { mode: "same-origin", cache: "no-cache", signal: options.signal } as const;
    const response = await fetch(address, request).catch(() => undefined);
    if (!response?.ok) {
      if (!(await resumes(opened))) throw new Error(`The project ${path} was not found on this site.`);
      showMessage("warning", `${path} could not be fetched, so this is the copy that your browser stored.`);
      return opened?.checksum;
    }
    await startEngine();
    const { open, supply, checksum } = await readProjectFile(path, await response.blob(), options);
    if (checksum === opened?.checksum && (await resumes(opened))) {
      // The request for its data has been met.
      if (supply() && missingFiles.value.length === 0) messages.value = [];
    } else {
      await leaveWork();
      await open();
    }
    return checksum;
  });
}

function openAddress(opened: Opened | null): Promise<void> | undefined {
  const address = new URL(location.href);
  const fragment = new URLSearchParams(address.hash.slice(1));
  const [name, path] = [fragment.get("example"), address.searchParams.get("project")];
  if (name === null && path === null) return undefined;
  const before = projectNumber.value;
  const open = async (): Promise<void> => {
    const checksum = name === null ? await openHosted(path as string, opened) : undefined;
    if (name !== null && !(opened && (await resumes(opened)))) await openLink(name, fragment.get("state"));
    if (projectNumber.value !== before) history.replaceState({ checksum } satisfies Opened, "", address);
  };
  return open();
}

/** Opens what a new address names, if anything. */
export function followAddress(): void {
  if (history.state === null) openAddress(null);
}

/** Opens what the address names. After a reload, the user's stored changes come back with it. */
export async function openFirst(): Promise<void> {
  await (openAddress(history.state) ?? resumeWork());
}
