// A canvas, the worker that draws on it, and the loop of frames between them.
import { transfer } from 'comlink';
import type { Progress } from 'urtext';
import type { ViewAbout, ViewState } from 'urtext/browser';

import type { Runner } from '../workers';
import { Controls } from './controls';

/** A longer frame slows time down, so that nobody walks through half a level unseen. */
const longestFrame = 0.1;
const mostPixels = 2560 * 1440;

export class Stage {
  readonly controls = new Controls();
  readonly #canvas: HTMLCanvasElement;
  readonly #runner: Runner;
  readonly #background: () => number;
  #isStale = true;
  #plays = true;

  constructor(canvas: HTMLCanvasElement, runner: Runner, background: () => number) {
    this.#canvas = canvas;
    this.#runner = runner;
    this.#background = background;
  }

  open(target: string, onProgress: Progress): Promise<{ about: ViewAbout; start: ViewState }> {
    const canvas = this.#canvas.transferControlToOffscreen();
    return this.#runner.run((helper) => helper.view.open(target, transfer(canvas, [canvas]), onProgress));
  }

  play(plays: boolean): void {
    this.#plays = plays;
  }

  async set(change: Partial<ViewState>): Promise<void> {
    await this.#runner.run((helper) => helper.view.set(change));
    this.#isStale = true;
  }

  picture(): Promise<Blob> {
    return this.#runner.run((helper) => helper.view.picture(this.#background()));
  }

  /** Asks for each frame when the last is done. While paused, it draws only what has changed. */
  async run(onFrame: (state: ViewState) => void, signal: AbortSignal): Promise<void> {
    let before = performance.now();
    let looks = '';
    for (;;) {
      await new Promise(requestAnimationFrame);
      if (signal.aborted) return;
      const now = performance.now();
      const seconds = Math.min((now - before) / 1000, longestFrame);
      before = now;
      const request = { ...this.#size(), background: this.#background() };
      const moves = this.#plays || !this.controls.isIdle;
      if (!moves && !this.#isStale && looks === JSON.stringify(request)) continue;
      [looks, this.#isStale] = [JSON.stringify(request), false];
      const steering = moves ? this.controls.take(seconds) : undefined;
      onFrame(
        await this.#runner.run((helper) =>
          helper.view.frame({ ...request, steering, seconds: this.#plays ? seconds : 0 }),
        ),
      );
    }
  }

  #size(): { width: number; height: number } {
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (clientWidth * clientHeight)));
    return {
      width: Math.max(Math.round(clientWidth * scale), 1),
      height: Math.max(Math.round(clientHeight * scale), 1),
    };
  }
}
