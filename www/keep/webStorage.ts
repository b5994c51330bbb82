// Single values in the browser's storage. A browser that is set to keep nothing throws at the mere mention of it.
type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(area: Area, key: string, value: string | undefined): void {
  try {
    if (value) window[area].setItem(key, value);
    else window[area].removeItem(key);
  } catch {
    // The value then lasts as long as the page.
  }
}
