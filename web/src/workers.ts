// All work is done in workers. One that is busy hears no message, so to cancel is to end it.
import { type Remote, wrap } from 'comlink';
import { compile } from 'urtext';

import type { Work } from './worker/main';

/** Comlink follows a path through objects, but its types do not. */
export type Helper = { [Part in keyof Work]: Remote<Work[Part]> };

async function compiled(): Promise<WebAssembly.Module> {
  try {
    return await compile();
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) throw error;
    throw new Error('This browser is too old: Urtext needs WebAssembly with SIMD and exceptions.', { cause: error });
  }
}

/** A worker, which `prepare` sets up when it is first needed, and again after it has been ended. */
export class Runner {
  readonly #prepare: (helper: Helper) => Promise<unknown>;
  #life: { ready: Promise<{ helper: Helper }>; ending: AbortController } | undefined;

  constructor(prepare: (helper: Helper) => Promise<unknown> = () => Promise.resolve()) {
    this.#prepare = prepare;
  }

  /** If `signal` is aborted before the job is done, the worker ends, and so do its other jobs. */
  async run<T>(job: (helper: Helper) => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    const { ready, ending } = (this.#life ??= this.#start());
    const done = new AbortController();
    const until = { signal: done.signal };
    signal?.addEventListener(
      'abort',
      () => {
        this.end();
      },
      until,
    );
    try {
      return await new Promise<T>((resolve, reject) => {
        ending.signal.addEventListener(
          'abort',
          () => {
            reject(ending.signal.reason as Error);
          },
          until,
        );
        ready.then(({ helper }) => job(helper)).then(resolve, reject);
      });
    } finally {
      done.abort();
    }
  }

  end(reason?: Error): void {
    this.#life?.ending.abort(reason);
    this.#life = undefined;
  }

  #start(): { ready: Promise<{ helper: Helper }>; ending: AbortController } {
    const worker = new Worker(new URL('worker/main.ts', import.meta.url), { type: 'module' });
    const ending = new AbortController();
    const fail = (reason: Error): void => {
      if (!ending.signal.aborted) this.end(reason);
    };
    ending.signal.addEventListener('abort', () => {
      worker.terminate();
    });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      fail(new Error(event.message || 'A part of this page could not be loaded.'));
    });
    const helper = wrap(worker) as unknown as Helper;
    const ready = (async () => {
      await helper.useCompiled(await compiled());
      await this.#prepare(helper);
      return { helper };
    })();
    ready.catch(fail);
    return { ready, ending };
  }
}

/** Runs one job in a worker of its own, whose memory is then given back. */
export async function runAlone<T>(
  runner: Runner,
  job: (helper: Helper) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  try {
    return await runner.run(job, signal);
  } finally {
    runner.end();
  }
}

/** For work that can be shared out. One processor is left to the page. */
export const helperCount = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), 8);
