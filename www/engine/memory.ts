// The memories that the modules run on.
export const PAGE_BYTES = 2 ** 16;
export const MAX_PAGES = 2 ** 32 / PAGE_BYTES;
const LEAST_MAX_PAGES = 2 ** 28 / PAGE_BYTES;
/** Enough for a module's data and stack. */
const INITIAL_PAGES = 2 ** 23 / PAGE_BYTES;

export const plainMemory = (): WebAssembly.Memory => new WebAssembly.Memory({ initial: INITIAL_PAGES });

/** Shared memory reserves its maximum at once, which phones and 32-bit browsers refuse when it is large. */
export function sharedMemory(maximum: number = MAX_PAGES): [WebAssembly.Memory, number] {
  try {
    return [new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared: true }), maximum];
  } catch (error) {
    if (maximum <= LEAST_MAX_PAGES) throw error;
    return sharedMemory(maximum / 2);
  }
}
