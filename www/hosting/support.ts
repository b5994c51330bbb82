// Whether this browser can run the app.
import { simd } from "wasm-feature-detect";
import minimum from "./minimum-browsers.json";

/** Every browser that passes these has the rest of what the app uses, as a test of the compatibility data shows. */
export async function isSupported(): Promise<boolean> {
  const hasStyles = CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, blue)");
  return hasStyles && "CompressionStream" in self && typeof WebAssembly === "object" && (await simd());
}

export function explainUnsupported(): void {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.style.cssText = "font: 1.1rem/1.5 system-ui, sans-serif; max-width: 36rem; margin: 4rem auto; padding: 1rem";
  message.textContent =
    "Edgewise cannot run here: this browser is too old, or has WebAssembly turned off. It needs Chrome or Edge " +
    `${minimum.chrome}, Firefox ${minimum.firefox} or Safari ${minimum.safari}, or a later version.`;
  document.body.append(message);
}
