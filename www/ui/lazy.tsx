import type { ComponentType, JSX } from "preact";
import { Loading, Notice } from "./blocks";
import { useAsync } from "./useAsync";

/** A component whose code is fetched when it is first shown: `lazy(async () => (await import("./X")).X)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props): JSX.Element => {
    const { error } = useAsync(async () => {
      Loaded ??= await load();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (!error) return <Loading />;
    return <Notice tone="error">This part of the page could not be loaded. Check the connection and reload.</Notice>;
  };
}
