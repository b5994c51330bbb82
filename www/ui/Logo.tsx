import type { JSX } from "preact";

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M5 17 11 6l8 9" />
      <circle cx="5" cy="17" r="3" />
      <circle cx="11" cy="6" r="3.4" />
      <rect x="15.8" y="12.3" width="6.4" height="6.4" rx="1" />
    </svg>
  );
}
