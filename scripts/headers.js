// The response headers of the app. The server, the headers file and the service worker all send these.

/** No other origin may be reached. Plots carry their own style elements, hence the inline styles. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Shared memory, and so threads, need a cross-origin isolated page. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const HEADERS = { ...ISOLATION, "Content-Security-Policy": POLICY };
