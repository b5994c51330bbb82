// Each stored work belongs to one tab at a time, so that two tabs never write over each other.

/** A page that is reloading lets go of its lock within this time. */
const PATIENCE_MS = 700;

let release: (() => void) | undefined;

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Lets go of this tab's work and takes `id`. False if another tab has it, or if there is no telling. */
export function claim(id: string): Promise<boolean> {
  release?.();
  if (!navigator.locks) return Promise.resolve(false);
  return new Promise((resolve) => {
    const hold = (): Promise<void> =>
      new Promise((done) => {
        release = done;
        resolve(true);
      });
    navigator.locks
      .request(`edgewise ${id}`, { signal: AbortSignal.timeout(PATIENCE_MS) }, hold)
      .catch(() => resolve(false));
  });
}
