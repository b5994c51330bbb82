/** Lets the page answer and draw. A timer would do, but a hidden tab holds those back for up to a minute. */
export function pause(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(undefined);
  });
}
