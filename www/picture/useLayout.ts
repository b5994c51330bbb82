// Layouts that settle in a worker.
import { useEffect, useMemo } from "preact/hooks";
import type { LayoutRunner } from "./forces";
import { Layout } from "./layout";
import type { Picture } from "./types";

export function workerRunner(): { run: LayoutRunner; stop: () => void } {
  let worker: Worker | undefined;
  let latest = 0;
  const stop = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const run: LayoutRunner = (job, onFrame) => {
    const id = ++latest;
    worker ??= new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => data.id === id && onFrame(data.frame);
    worker.onerror = async () => {
      stop();
      (await import("./forces")).pausingRunner()(job, (frame) => id === latest && onFrame(frame));
    };
    worker.postMessage({ id, job });
  };
  return { run, stop };
}

/** A layout that follows `picture`. Pictures that share it keep their nodes, and their zoom, in step. */
export function useLayout(picture: Picture | undefined, seed = 1): Layout {
  const runner = useMemo(workerRunner, []);
  const layout = useMemo(() => {
    const made = new Layout(runner.run);
    // Its first picture is arranged only after it is drawn, and until then no node has a place.
    made.settled.value = !picture;
    return made;
  }, [runner]);
  useEffect(() => runner.stop, [runner]);
  useEffect(() => picture && layout.arrange(picture, seed), [layout, picture, seed]);
  return layout;
}
