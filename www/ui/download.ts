/** Browsers read the address after the click has returned. */
const KEEP_ADDRESS_MS = 60_000;

export function download(name: string, contents: string | Blob, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}
