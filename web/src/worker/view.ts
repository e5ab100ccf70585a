// The one level or model that this worker draws.
import { encodePng, type Progress } from 'urtext';
import { type Steering, View, type ViewAbout, type ViewState } from 'urtext/browser';

import { mounted } from './game';
import { throttled } from './progress';

export interface FrameRequest {
  width: number;
  height: number;
  background: number;
  /** Without it the camera stays. */
  steering?: Steering | undefined;
  /** By which the time goes on. */
  seconds: number;
}

let view: View | undefined;

function opened(): View {
  if (!view) throw new Error('Nothing is being shown.');
  return view;
}

export function open(
  target: string,
  canvas: OffscreenCanvas,
  onProgress: Progress,
): { about: ViewAbout; start: ViewState } {
  view = new View(mounted(), target, canvas, { onProgress: throttled(onProgress) });
  const about = view.about();
  view.set({ animation: about.animations.find((name) => /idle|stand/i.test(name)) ?? about.animations[0] });
  return { about, start: view.state() };
}

export function set(change: Partial<ViewState>): ViewState {
  opened().set(change);
  return opened().state();
}

export function frame({ width, height, background, steering, seconds }: FrameRequest): ViewState {
  const shown = opened();
  if (shown.canvas.width !== width || shown.canvas.height !== height) Object.assign(shown.canvas, { width, height });
  if (steering) shown.steer(steering);
  shown.set({ time: shown.state().time + seconds });
  shown.draw(background);
  return shown.state();
}

export async function picture(background: number): Promise<Blob> {
  return new Blob([await encodePng(opened().picture(background))], { type: 'image/png' });
}
