// The layout of the page's main picture.
import { effect } from "@preact/signals";
import { Layout } from "../picture/layout";
import { workerRunner } from "../picture/useLayout";
import { follow } from "./shown";

export const mainLayout = new Layout(workerRunner().run);

const notePlaces = follow(mainLayout);

/** Waits until the nodes have come to rest and the view holds their places. */
export async function layoutSettled(): Promise<void> {
  let stop = (): void => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (mainLayout.settled.value && resolve()));
  });
  stop();
  notePlaces();
}
