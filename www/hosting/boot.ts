// The page's entry: settles what the browser and the host allow, then starts the app.
import { reloadsForThreads, storeForOffline } from "./isolation";
import { explainUnsupported, isSupported } from "./support";

async function boot(): Promise<void> {
  if (!(await isSupported())) return explainUnsupported();
  if (await reloadsForThreads()) return;
  await import("../main");
  await storeForOffline();
}

boot();
