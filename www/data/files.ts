// Taking in the user's files.

import type { CallOptions } from "../engine/engine";
import { isCancellation, messageOf } from "../engine/errors";
import type { Input } from "../engine/types";
import { analysis, editAnalysis, hasRole } from "../state/analysis";
import { engine } from "../state/engine";
import { runTask, showMessage } from "../state/tasks";
import { formatCount } from "../ui/format";

/** Past this many, a folder of unreadable files gets one message for the rest. */
const MOST_MESSAGES = 4;

/** Adds the files that can be read, as one step that can be undone, and says why of the others. */
export async function addFiles(files: File[]): Promise<void> {
  const added: Input[] = [];
  const faults: string[] = [];
  const label = files.length === 1 ? files[0].name : formatCount(files.length, "file");
  await runTask(`Reading ${label}`, async (options) => {
    for (const file of files) {
      try {
        added.push(await read(file, freeName(file.name, added), options));
      } catch (error) {
        if (isCancellation(error)) throw error;
        faults.push(messageOf(error));
      }
    }
  });
  for (const fault of faults.slice(0, MOST_MESSAGES)) showMessage("error", fault);
  if (faults.length > MOST_MESSAGES) {
    showMessage("error", `${formatCount(faults.length - MOST_MESSAGES, "more file")} could not be read.`);
  }
  if (added.length === 0) return;
  const inputs = await withListRoles(added);
  editAnalysis(`Add ${label}`, (draft) => {
    draft.inputs = inputs;
  });
}

/** A file replaces an earlier one of its name, but not one that came with it from another folder. */
function freeName(name: string, batch: Input[]): string {
  let free = name;
  for (let copy = 2; batch.some((input) => input.file === free); copy++) free = `(${copy}) ${name}`;
  return free;
}

async function read(file: File, name: string, options: CallOptions): Promise<Input> {
  const replaced = engine.files.get(name);
  engine.files.set(name, file);
  try {
    const input = await engine.call("guess_input", [name], options);
    await engine.call("summarise_file", [input], options).catch(async (error) => {
      // Another sheet may be the one that is meant, and the user can choose it only if the file is listed.
      if (isCancellation(error) || (await engine.call("sheet_names", [name], options)).length < 2) throw error;
    });
    return input;
  } catch (error) {
    if (replaced) engine.files.set(name, replaced);
    else engine.files.delete(name);
    throw error;
  }
}

/** What a list of genes is for depends on the tables, so it is settled when both are there. */
async function withListRoles(added: Input[]): Promise<Input[]> {
  const before = analysis.peek();
  const kept = before.inputs.filter((input) => !added.some(({ file }) => file === input.file));
  const next = { ...before, inputs: [...kept, ...added] };
  const lists = (hasRole(before, "table") ? added : next.inputs).filter((input) => input.role === "gene_list");
  if (lists.length === 0 || !hasRole(next, "table")) return next.inputs;
  const role = await engine.call("role_of_gene_lists", [next]).catch(() => "gene_list" as const);
  return next.inputs.map((input) => (lists.includes(input) ? { ...input, role } : input));
}
