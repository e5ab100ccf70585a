// What needs a browser: its files, and drawing on a canvas.
import { UrtextError, type Warning } from './errors.js';
import type { Game } from './game.js';
import { type Invoke, make, type Watched, whole } from './native/call.js';
import { Handle } from './native/handle.js';
import type { Library } from './native/library.js';
import type { Image } from './native/result.js';
import type { FileInParts } from './sources.js';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read is a round trip to another process, and the library's next is often nearby. */
const readAhead = 1 << 17;
let latest = { blob: undefined as Blob | undefined, offset: 0, bytes: new Uint8Array() };

/** A File or a Blob for Game.mount(), which is read as it is needed. Only a worker can do that. */
export function fromBlob(name: string, blob: Blob): FileInParts {
  const read = (offset: number, count: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + count)));
  return {
    name,
    size: blob.size,
    read(offset, count) {
      if (count > readAhead) return read(offset, count);
      if (latest.blob !== blob || offset < latest.offset || offset + count > latest.offset + latest.bytes.length)
        latest = { blob, offset, bytes: read(offset, readAhead) };
      return latest.bytes.subarray(offset - latest.offset, offset - latest.offset + count);
    },
  };
}

export type Canvas = HTMLCanvasElement | OffscreenCanvas;
export type Travel = 'orbit' | 'fly' | 'walk' | 'follow';
export type Point = readonly [x: number, y: number, z: number];

export interface ViewAbout {
  /** The ways to move that it allows. */
  travels: Travel[];
  animations: string[];
  /** Only a demo has one, in seconds. */
  duration: number | null;
  warnings: Warning[];
}

export interface ViewState {
  /** One flies where there is no room to walk. */
  travel: Travel;
  /** Empty for a model at rest. */
  animation: string;
  /** Shows collision in place of what is drawn. */
  collision: boolean;
  /** In seconds, for materials, animations and demos. */
  time: number;
  eye: Point;
  at: Point;
}

/** What the user did in the last `seconds`. */
export interface Steering {
  seconds: number;
  /** From -1 to 1, as are the next four. */
  forward?: number;
  right?: number;
  up?: number;
  turnsLeft?: number;
  turnsUp?: number;
  /** In pixels. */
  draggedRight?: number;
  draggedDown?: number;
  /** In notches, toward a model. */
  wheel?: number;
  jumps?: boolean;
  hurries?: boolean;
}

/** The library's numbers for the canvases' contexts. */
const contexts = new WeakMap<Library, WeakMap<Canvas, number>>();

function makeCurrent(library: Library, canvas: Canvas): void {
  const known = contexts.get(library) ?? new WeakMap<Canvas, number>();
  contexts.set(library, known);
  let number = known.get(canvas);
  if (number === undefined) {
    const context = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!(context instanceof WebGL2RenderingContext))
      throw new UrtextError('unsupported', 'this browser gives no WebGL 2, which drawing needs');
    number = library.api.GL.registerContext(context, { majorVersion: 2 });
    known.set(canvas, number);
  }
  library.api.GL.makeContextCurrent(number);
}

/** A level, a model or a demo on a canvas, drawn as by `urtext view`. */
export class View extends Handle {
  readonly canvas: Canvas;

  /** Progress counts a level's assets. */
  constructor(game: Game, target: string, canvas: Canvas, options: Watched = {}) {
    const { library } = game;
    makeCurrent(library, canvas);
    const pointer = make(library, (api, call) =>
      api._urtext_game_view(game.pointer, ...call.text(target), call.monitor(options), call.out, call.error),
    );
    super(library, pointer, makeCurrent.bind(null, library, canvas));
    this.canvas = canvas;
  }

  about(): ViewAbout {
    const { json, warnings } = this.ask<ViewAbout>((api, call) =>
      api._urtext_view_about(this.pointer, call.out, call.error),
    );
    return { ...json, warnings };
  }

  state(): ViewState {
    return this.ask<ViewState>((api, call) => api._urtext_view_state(this.pointer, call.out, call.error)).json;
  }

  set({ travel, animation, collision, time, eye, at }: Partial<ViewState>): void {
    this.#run((api, call) => {
      const point = (given?: Point): number => call.copyIfAny(given && Float32Array.of(given[0], given[1], given[2]));
      const text = (given?: string): number => (given === undefined ? 0 : call.texts([given])[0]);
      const change = call.struct('urtext_view_change', {
        eye: point(eye),
        at: point(at),
        travel: text(travel),
        animation: text(animation),
        collision: call.copyIfAny(collision === undefined ? collision : Uint32Array.of(Number(collision))),
        time: call.copyIfAny(time === undefined ? time : Float64Array.of(time)),
      });
      return api._urtext_view_set(this.pointer, change, call.error);
    });
  }

  /** Moves the camera. The time stays. */
  steer(steering: Steering): void {
    const { turnsLeft, turnsUp, draggedRight, draggedDown } = steering;
    const members = {
      ...steering,
      turns_left: turnsLeft,
      turns_up: turnsUp,
      dragged_right: draggedRight,
      dragged_down: draggedDown,
    };
    this.#run((api, call) => api._urtext_view_steer(this.pointer, call.struct('urtext_steering', members), call.error));
  }

  /** Fills the canvas. `background` is 0xRRGGBB. */
  draw(background = 0): void {
    this.#run(this.#drawing(background, false));
  }

  /** The same, and gives the pixels. */
  picture(background = 0): Image {
    makeCurrent(this.library, this.canvas);
    return this.ask(this.#drawing(background, true)).image();
  }

  #drawing(background: number, isRead: boolean): Invoke {
    const { width, height } = this.canvas;
    return (api, call) =>
      api._urtext_view_draw(
        this.pointer,
        width,
        height,
        whole('background', background),
        isRead ? call.out : 0,
        call.error,
      );
  }

  #run(invoke: Invoke): void {
    makeCurrent(this.library, this.canvas);
    make(this.library, invoke);
  }
}
