import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const key = 'urtext-theme';

/** A browser may forbid storage. */
function tryStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

export const isDark = (): boolean =>
  (document.documentElement.dataset.theme ??
    (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark';

/** The system's choice holds until this is pressed. */
export function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => tryStorage((storage) => storage.getItem(key)));
  useEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const change = (): void => {
    const other = isDark() ? 'light' : 'dark';
    tryStorage((storage) => {
      storage.setItem(key, other);
    });
    setTheme(other);
  };
  return (
    <button class="quiet" aria-label="Switch between dark and light" title="Dark or light" onClick={change}>
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}
