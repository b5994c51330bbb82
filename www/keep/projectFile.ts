// Saving and opening project files.
import type { CallOptions } from "../engine/engine";
import type { Fingerprint, Project } from "../engine/types";
import { makeExample } from "../examples/examples";
import { engine } from "../state/engine";
import { isLoaded } from "../state/files";
import { replaceProject } from "../state/project";

export const isProjectName = (name: string): boolean => /\.edgewise(\.zip)?$/i.test(name);

/** The loaded files that the settings or any run were made from. */
export async function loadedFilesOf(project: Project): Promise<Map<string, Fingerprint>> {
  const loaded = new Map<string, Fingerprint>();
  for (const file of [...project.files, ...project.runs.flatMap((run) => run.files)]) {
    if (await isLoaded(file)) loaded.set(file.name, file);
  }
  return loaded;
}

export async function packProject(project: Project, withData: boolean, options: CallOptions): Promise<Uint8Array> {
  const files = withData ? [...(await loadedFilesOf(project)).values()] : [];
  const blobs = files.map(({ name }) => engine.files.get(name) as Blob);
  return engine.call("save_project", [JSON.stringify(project), files, blobs], options);
}

async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [first, second] = [new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer())];
  return first.every((byte, index) => byte === second[index]);
}

/** Shows a project with the files that came with it, and those of its example, which need no keeping. */
export async function openProject(project: Project, files: [string, Blob][]): Promise<void> {
  const made = project.example && (await makeExample(project.example).catch(() => undefined));
  const all = new Map(files);
  for (const file of made?.files ?? []) {
    // A copy of an example's file must not pass for the user's own, which no link can share.
    const saved = all.get(file.name);
    if (!saved || (await haveSameBytes(saved, file))) all.set(file.name, file);
  }
  replaceProject(project, all);
}

/** Gives a function that opens it, so that a damaged file is refused before any work is put aside. */
export async function readProjectFile(name: string, file: Blob, options: CallOptions): Promise<() => Promise<void>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const project = await engine.call("open_project", [name, bytes], options);
  const files = await engine.call("project_files", [name, bytes], options);
  return () =>
    openProject(
      project,
      [...files].map(([input, contents]) => [input, new File([contents], input)]),
    );
}
