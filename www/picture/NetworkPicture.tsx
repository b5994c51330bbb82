// A picture that lays itself out and can be downloaded.
import type { JSX } from "preact";
import { download } from "../ui/download";
import { IconButton } from "../ui/icons";
import { figureSvg } from "./figure";
import type { Layout } from "./layout";
import { Surface, type SurfaceProps } from "./Surface";
import { useLayout } from "./useLayout";

/** With `layout`, from `useLayout`, the places are the caller's. */
export function NetworkPicture(props: Omit<SurfaceProps, "layout"> & { layout?: Layout }): JSX.Element {
  const own = useLayout(props.layout ? undefined : props.picture);
  const layout = props.layout ?? own;
  const save = (): void => download("network.svg", figureSvg(props.picture, layout), "image/svg+xml");
  return (
    <Surface {...props} layout={layout} height={props.height ?? 460}>
      <IconButton icon="download" label="Download as SVG" onClick={save} />
    </Surface>
  );
}
