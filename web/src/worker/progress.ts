import type { Progress } from 'urtext';

/** The library reports far more often than a page can show. */
export function throttled(tell: Progress): Progress {
  const intervalMs = 80;
  let last = 0;
  return (done, total) => {
    if (performance.now() - last < intervalMs) return;
    last = performance.now();
    tell(done, total);
  };
}
