// Saving and opening project files.
import type { CallOptions } from "../engine/engine";
import { cancelled } from "../engine/errors";
import type { Example, Fingerprint, Project } from "../engine/types";
import { makeExample } from "../examples/examples";
import { engine } from "../state/engine";
import { contentKey, contentsOf, fingerprintOf, origins, supplyFiles } from "../state/files";
import { jsonOf } from "../state/json";
import { replaceProject } from "../state/project";

export const isProjectName = (name: string): boolean => /\.edgewise(\.zip)?$/i.test(name);

/** The files that the settings or any run were made from: those that are here, and those that are not. */
export async function filesOf(project: Project): Promise<{ here: [Fingerprint, Blob][]; absent: Fingerprint[] }> {
  const all = [...project.files, ...project.runs.flatMap((run) => run.files)];
  const [here, absent]: [[Fingerprint, Blob][], Fingerprint[]] = [[], []];
  for (const file of new Map(all.map((file) => [contentKey(file) + file.name, file])).values()) {
    const contents = await contentsOf(file);
    if (contents) here.push([file, contents]);
    else absent.push(file);
  }
  return { here, absent };
}

function askToSaveWithout(absent: Fingerprint[]): void {
  const listed = (names: string[]): string => [...new Set(names)].join(", ");
  const sources = absent.map((file) => origins.peek()[contentKey(file)] ?? file.name);
  const lack = `The data of ${listed(absent.map(({ name }) => name))} is not loaded, so the project would lack it.`;
  if (!confirm(`${lack} To keep it, cancel and add ${listed(sources)} first. Save without it?`)) throw cancelled();
}

export async function packProject(project: Project, withData: boolean, options: CallOptions): Promise<Blob> {
  const { here, absent } = withData ? await filesOf(project) : { here: [], absent: [] };
  if (absent.length > 0) askToSaveWithout(absent);
  const [files, blobs] = [here.map(([file]) => file), here.map(([, contents]) => engine.lasting(contents))];
  return engine.call("pack_project", [await jsonOf(project), files, blobs], options);
}

/** Each simulation that the runs were made from, and last the one that is set up. */
function examplesOf({ example, views }: Project): Example[] {
  if (!example) return [];
  const earlier = new Map(views.flatMap(({ sliders }) => (sliders ? [[String(sliders), sliders] as const] : [])));
  earlier.delete(String(example.sliders));
  return [...earlier.values(), example.sliders].map((sliders) => ({ ...example, sliders }));
}

/** Shows a project with the files that came with it, and those of its example, which need no keeping. */
export async function openProject(project: Project, named: [string, Blob][], saved: Map<string, Blob>): Promise<void> {
  const contents = new Map(saved);
  let made: File[] = [];
  for (const example of examplesOf(project)) {
    made = (await makeExample(example).catch(() => undefined))?.files ?? [];
    // A copy of an example's file must not pass for the user's own, which no link can share.
    for (const file of made) contents.set(contentKey((await fingerprintOf(file.name, file)) as Fingerprint), file);
  }
  const isSaved = (name: string): boolean =>
    project.files.some((file) => file.name === name && saved.has(contentKey(file)));
  const unsaved = made.filter(({ name }) => !isSaved(name)).map((file): [string, Blob] => [file.name, file]);
  // Format 1 noted only the latest simulation.
  const views = project.views.map((view) => ({ ...view, sliders: view.sliders ?? project.example?.sliders }));
  replaceProject({ ...project, views }, [...unsaved, ...named], contents);
}

interface ProjectFile {
  /** Tells one version of the file from another. */
  checksum: number;
  open: () => Promise<void>;
  /** Gives the open work those of its files that it lacks, and says whether there were any. */
  supply: () => boolean;
}

/** Only reads it, so that a damaged file is refused before any work is put aside. */
export async function readProjectFile(name: string, file: Blob, options: CallOptions): Promise<ProjectFile> {
  const { project, contents, checksum } = await engine.call("unpack_project", [name, file], options);
  return {
    checksum,
    open: async () => {
      await openProject(project, [], contents);
      origins.value = Object.fromEntries([...contents.keys()].map((key) => [key, name]));
    },
    supply: () => supplyFiles(contents),
  };
}
