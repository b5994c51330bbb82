// The first screen.
import type { JSX } from "preact";
import { RecentWork } from "../keep/RecentWork";
import { Gallery } from "../teach/Gallery";
import { Icon } from "../ui/icons";
import { DropZone } from "./DropZone";

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <div class="hero">
        <div class="stack">
          <h2>See which genes are directly linked</h2>
          <p>
            Edgewise learns a network from your expression, clinical or time-series data in seconds, and shows you the
            data behind every edge.
          </p>
          <p class="promise">
            <Icon name="lock" />
            Your data stays on this device. Nothing is uploaded or installed.
          </p>
        </div>
        <DropZone
          title="Drop your files here"
          hint="Tables from GEO, Xena, cBioPortal, R or Excel, as they are. Add pathways or gene lists if you have them, or drop a saved project."
        />
      </div>
      <RecentWork />
      <section class="stack">
        <h2>Or start from an example</h2>
        <Gallery />
      </section>
    </div>
  );
}
