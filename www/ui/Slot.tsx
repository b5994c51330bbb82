import type { ComponentProps, ComponentType, JSX } from "preact";
import { Boundary } from "./Boundary";
import type { Feature } from "./feature";

type Parts = Required<Omit<Feature, "order" | "tabs">>;

interface Props<Name extends keyof Parts> {
  features: Feature[];
  name: Name;
  props: ComponentProps<Parts[Name]>;
}

/** What each feature has for one place on the page. A fault in one leaves the others standing. */
export function Slot<Name extends keyof Parts>({ features, name, props }: Props<Name>): JSX.Element {
  return (
    <>
      {features.map((feature) => {
        const Part = feature[name] as ComponentType<object> | undefined;
        return (
          Part && (
            <Boundary key={feature.order}>
              <Part {...(props as object)} />
            </Boundary>
          )
        );
      })}
    </>
  );
}
