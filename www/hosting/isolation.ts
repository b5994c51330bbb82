// Registers the service worker, which gives threads on a host without the headers, and offline use on any.

/** How long a first visit waits for the service worker before it starts on one thread. */
const PATIENCE_MS = 2500;

/** Whether the page is being reloaded to get threads. That happens before the app starts, so no work can be lost. */
export async function reloadsForThreads(): Promise<boolean> {
  try {
    const { serviceWorker } = navigator;
    const taken = new Promise<boolean>((resolve) => {
      serviceWorker.addEventListener("controllerchange", () => resolve(true));
      serviceWorker.register("./service-worker.js").catch(() => resolve(false));
      setTimeout(() => resolve(false), PATIENCE_MS);
    });
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // A frame cannot be isolated by itself, and a page that is itself a reload never reloads, so there is no loop.
    const canGain = !crossOriginIsolated && !serviceWorker.controller && top === self && navigation?.type !== "reload";
    if (!canGain || !(await taken)) return false;
    location.reload();
    return true;
  } catch {
    // Some private windows and frames have no service workers, and others forbid even asking.
    return false;
  }
}

export async function storeForOffline(): Promise<void> {
  try {
    (await navigator.serviceWorker.ready).active?.postMessage(import.meta.url);
  } catch {
    // As above: the app then works online only.
  }
}
