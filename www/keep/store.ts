// The browser's storage. What it holds is a project in the released format, cut up so that small changes are cheap.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Project, Run } from "../engine/types";
import { isPastedList } from "../state/files";

export interface Work {
  id: string;
  title: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  nRuns: number;
  hasData: boolean;
  /** The JSON of the project without its runs. */
  head: string;
}

interface Schema extends DBSchema {
  work: { key: string; value: Work };
  /** The JSON of each run, by work and run. */
  runs: { key: [string, number]; value: string };
  files: { key: [string, string]; value: Blob };
}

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
const writtenTo = new WeakMap<Run | Blob, string>();

/** Writes what has changed, all or nothing. */
export async function writeWork(id: string, title: string, project: Project, files: Map<string, Blob>): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [runStore, fileStore] = [transaction.objectStore("runs"), transaction.objectStore("files")];
  const write = async (): Promise<void> => {
    const staleRuns = new Set((await runStore.getAllKeys(partsOf(id))).map(([, run]) => run));
    const staleFiles = new Set((await fileStore.getAllKeys(partsOf(id))).map(([, name]) => name));
    for (const run of project.runs) {
      if (!staleRuns.delete(run.id) || writtenTo.get(run) !== id) await runStore.put(JSON.stringify(run), [id, run.id]);
    }
    for (const [name, file] of files) {
      if (!staleFiles.delete(name) || writtenTo.get(file) !== id) await fileStore.put(file, [id, name]);
    }
    for (const run of staleRuns) await runStore.delete([id, run]);
    for (const name of staleFiles) await fileStore.delete([id, name]);
    const head = JSON.stringify({ ...project, runs: undefined });
    const hasData = ![...files.keys()].every(isPastedList);
    const work = { id, title, savedAt: Date.now(), nRuns: project.runs.length, hasData, head };
    await transaction.objectStore("work").put(work, id);
  };
  await Promise.all([transaction.done, write()]);
  for (const part of [...project.runs, ...files.values()]) writtenTo.set(part, id);
}

export async function readWork(id: string): Promise<{ json: string; files: [string, Blob][] } | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [work, runs, names, files] = await Promise.all([
    transaction.objectStore("work").get(id),
    transaction.objectStore("runs").getAll(partsOf(id)),
    transaction.objectStore("files").getAllKeys(partsOf(id)),
    transaction.objectStore("files").getAll(partsOf(id)),
  ]);
  if (!work) return undefined;
  return {
    json: `{"runs":[${runs.join(",")}],${work.head.slice(1)}`,
    files: names.map(([, name], index) => [name, files[index]]),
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
