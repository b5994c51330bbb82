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

/** Shows a project with the files that came with it, and those of its example, which need no keeping. */
export async function openProject(project: Project, files: [string, Blob][]): Promise<void> {
  const own = project.example
    ? await makeExample(project.example).then(
        (made) => made.files,
        () => [],
      )
    : [];
  replaceProject(project, [...own.map((file): [string, Blob] => [file.name, file]), ...files]);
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
