// Every feature of the page.
import type { Feature } from "../ui/feature";

const found = import.meta.glob<Feature>("../*/feature.tsx", { eager: true, import: "default" });

export const features: Feature[] = Object.values(found).sort((a, b) => a.order - b.order);
