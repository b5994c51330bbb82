import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/errors";

export interface Async<T> {
  /** The latest value. It stays while the next one loads, and goes if that fails. */
  value?: T;
  error?: string;
  loading: boolean;
}

/**
 * Follows quick work that nobody asked for by name, such as a preview. A stale answer is dropped and
 * not cancelled, since without threads cancelling costs the worker and its caches.
 */
export function useAsync<T>(work: () => Promise<T> | T, dependencies: unknown[]): Async<T> {
  const [state, setState] = useState<Async<T>>({ loading: true });
  useEffect(() => {
    let isCurrent = true;
    setState(({ value }) => ({ value, loading: true }));
    Promise.resolve()
      .then(work)
      .then(
        (value) => isCurrent && setState({ value, loading: false }),
        (error) => isCurrent && setState({ error: messageOf(error), loading: false }),
      );
    return () => {
      isCurrent = false;
    };
  }, dependencies);
  return state;
}
