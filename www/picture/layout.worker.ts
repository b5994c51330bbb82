// The worker in which layouts settle.
import { type LayoutJob, pausingRunner } from "./forces";

const run = pausingRunner();

addEventListener("message", ({ data: { id, job } }: MessageEvent<{ id: number; job: LayoutJob }>) =>
  run(job, (frame) => postMessage({ id, frame })),
);
