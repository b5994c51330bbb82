// Calls that take and give whole files as blobs, which the page can pass on without copying. Runs in the worker.
import { filesModule, type Wasm } from "./parts.js";
import type { Analysis, ExportFormat, Error as Failure, Fingerprint, Project } from "./types.js";

interface OpenedProject {
  project: Project;
  /** Its input files, by the names of their entries. */
  contents: Map<string, Blob>;
  /** Tells one version of the project file from another. */
  checksum: number;
}

/** `run` and `project` are JSON. */
export const blobCalls = (wasm: Wasm) => ({
  prepared_file: (analysis: Analysis): Blob => new Blob([wasm.prepared_table(analysis)]),

  async run_file(run: Blob, format: ExportFormat, placed?: string): Promise<Blob> {
    return new Blob([(await filesModule()).export_run(await run.text(), format, placed)]);
  },

  async run_methods(run: Blob, studies: string[]): Promise<string> {
    return (await filesModule()).methods_of(await run.text(), studies);
  },

  async pack_project(project: Blob, files: Fingerprint[], contents: Blob[]): Promise<Blob> {
    return new Blob([(await filesModule()).save_project(await project.text(), files, contents) as BlobPart]);
  },

  async unpack_project(name: string, file: Blob): Promise<OpenedProject> {
    const [module, bytes] = [await filesModule(), await bytesOf(name, file)];
    return {
      project: module.open_project(name, bytes),
      contents: new Map([...module.project_files(name, bytes)].map(([key, entry]) => [key, new Blob([entry])])),
      checksum: module.checksum(bytes),
    };
  },
});

/** Any other exception would be taken for a crash. */
async function bytesOf(name: string, file: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw { kind: "input", message: `${name} could not be read. It may have been moved or changed.` } satisfies Failure;
  }
}
