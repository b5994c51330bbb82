// The browser's storage. What it holds is a project in the released format, cut up so that small changes are cheap.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Project, Run, Study } from "../engine/types";
import { isContentKey, isPastedList } from "../state/files";
import { jsonOf } from "../state/json";

export interface Work {
  id: string;
  title: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  nRuns: number;
  hasData: boolean;
  /** The JSON of the project without its runs and studies. */
  head: string;
  /** The project file that each content key came in. */
  origins?: Record<string, string>;
}

interface Schema extends DBSchema {
  work: { key: string; value: Work };
  /** The JSON of each run, by work and run, and under `STUDIES` that of the work's studies. */
  runs: { key: [string, number]; value: string };
  /** By work and content key. Pasted lists, and all files of format 1, go by name instead. */
  files: { key: [string, string]; value: Blob };
}

/** No run has this id. */
const STUDIES = -1;
const STORES = ["work", "runs", "files"] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opened?.then((connection) => connection.close());
    opened = undefined;
  };
  opened ??= openDB<Schema>("edgewise", 1, {
    upgrade: (created) => STORES.forEach((name) => void created.createObjectStore(name)),
    blocking: forget,
    terminated: forget,
  });
  return opened;
}

/** Arrays sort after numbers and strings, so this spans every key that starts with `id`. */
const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** The work under which each run and file was last written. */
const writtenTo = new WeakMap<Run | Study[] | Blob, string>();

/** Writes what has changed, all or nothing. */
export async function writeWork(
  { id, title, origins }: Pick<Work, "id" | "title" | "origins">,
  project: Project,
  files: Map<string, Blob>,
): Promise<void> {
  const parts = new Map<number, Run | Study[]>(project.runs.map((run) => [run.id, run]));
  if (project.studies?.length) parts.set(STUDIES, project.studies);
  // A transaction ends at the first pause, so these are made before it.
  const changed = new Map<number, string>();
  for (const [key, part] of parts) if (writtenTo.get(part) !== id) changed.set(key, await (await jsonOf(part)).text());
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [runStore, fileStore] = [transaction.objectStore("runs"), transaction.objectStore("files")];
  const write = async (): Promise<void> => {
    const staleRuns = new Set((await runStore.getAllKeys(partsOf(id))).map(([, run]) => run));
    const staleFiles = new Set((await fileStore.getAllKeys(partsOf(id))).map(([, name]) => name));
    for (const [key, part] of parts) {
      const json = changed.get(key);
      if (!staleRuns.delete(key) || json) await runStore.put(json ?? JSON.stringify(part), [id, key]);
    }
    for (const [name, file] of files) {
      if (!staleFiles.delete(name) || writtenTo.get(file) !== id) await fileStore.put(file, [id, name]);
    }
    for (const run of staleRuns) await runStore.delete([id, run]);
    for (const name of staleFiles) await fileStore.delete([id, name]);
    const head = JSON.stringify({ ...project, runs: undefined, studies: undefined });
    const hasData = ![...files.keys()].every(isPastedList);
    const work = { id, title, savedAt: Date.now(), nRuns: project.runs.length, hasData, head, origins };
    await transaction.objectStore("work").put(work, id);
  };
  await Promise.all([transaction.done, write()]);
  for (const part of [...parts.values(), ...files.values()]) writtenTo.set(part, id);
}

interface StoredWork extends Pick<Work, "origins" | "hasData"> {
  json: string;
  named: [string, Blob][];
  contents: Map<string, Blob>;
}

export async function readWork(id: string): Promise<StoredWork | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [work, runs, studies = "[]", keys, blobs] = await Promise.all([
    transaction.objectStore("work").get(id),
    transaction.objectStore("runs").getAll(IDBKeyRange.bound([id, STUDIES], [id, []], true)),
    transaction.objectStore("runs").get([id, STUDIES]),
    transaction.objectStore("files").getAllKeys(partsOf(id)),
    transaction.objectStore("files").getAll(partsOf(id)),
  ]);
  if (!work) return undefined;
  const files = keys.map(([, key], index): [string, Blob] => [key, blobs[index]]);
  return {
    ...work,
    json: `{"runs":[${runs.join(",")}],"studies":${studies},${work.head.slice(1)}`,
    named: files.filter(([key]) => !isContentKey(key)),
    contents: new Map(files.filter(([key]) => isContentKey(key))),
  };
}

/** The newest first. */
export async function listWork(): Promise<Work[]> {
  return (await (await database()).getAll("work")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function deleteWork(id: string): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const deletions = STORES.map((name) => transaction.objectStore(name).delete(name === "work" ? id : partsOf(id)));
  await Promise.all([transaction.done, ...deletions]);
}

/** Of all stored work. Settings, results and pasted lists stay. */
export async function deleteSampleData(): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [works, files] = [transaction.objectStore("work"), transaction.objectStore("files")];
  const remove = async (): Promise<void> => {
    for (const key of await files.getAllKeys()) if (!isPastedList(key[1])) await files.delete(key);
    for (const work of await works.getAll()) if (work.hasData) await works.put({ ...work, hasData: false }, work.id);
  };
  await Promise.all([transaction.done, remove()]);
}
