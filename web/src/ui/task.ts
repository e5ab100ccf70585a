import { proxy } from 'comlink';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from 'urtext';

/** `onProgress` may be passed to a worker. */
export type Job<T> = (signal: AbortSignal, onProgress: Progress) => Promise<T>;

export type Outcome<T> =
  | { state: 'idle' | 'cancelled' }
  | { state: 'running'; done: number; total: number }
  | { state: 'done'; value: T }
  | { state: 'failed'; message: string };

export interface Task<T> {
  outcome: Outcome<T>;
  value: T | undefined;
  /** Cancels the job before it. */
  start: (job: Job<T>) => void;
  retry: () => void;
  cancel: () => void;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Work that has progress, and is cancelled when its component goes. With `job`, each new one starts at once. */
export function useTask<T>(job?: Job<T>): Task<T> {
  const [latest, setLatest] = useState<{ job?: Job<T> | undefined; outcome: Outcome<T> }>({
    outcome: { state: 'idle' },
  });
  const running = useRef<AbortController>(null);

  const start = useCallback((own: Job<T>) => {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    let isOver = false;
    const show = (outcome: Outcome<T>): void => {
      if (!signal.aborted && !isOver) setLatest({ job: own, outcome });
      // Progress comes by another channel, and may be late.
      isOver ||= outcome.state !== 'running';
    };
    show({ state: 'running', done: 0, total: 0 });
    own(
      signal,
      proxy((done, total) => {
        show({ state: 'running', done, total });
      }),
    ).then(
      (value) => {
        show({ state: 'done', value });
      },
      (error: unknown) => {
        show({ state: 'failed', message: messageOf(error) });
      },
    );
  }, []);

  useEffect(() => {
    if (job) start(job);
    return () => {
      running.current?.abort();
    };
  }, [job, start]);

  const outcome: Outcome<T> = job && latest.job !== job ? { state: 'running', done: 0, total: 0 } : latest.outcome;
  return {
    outcome,
    value: outcome.state === 'done' ? outcome.value : undefined,
    start,
    retry: () => {
      if (latest.job) start(latest.job);
    },
    cancel: () => {
      running.current?.abort();
      setLatest({ ...latest, outcome: { state: 'cancelled' } });
    },
  };
}
