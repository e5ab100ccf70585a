// The map as Leaflet's layer of square images, which workers draw as they are needed.
import { type Coords, type DoneCallback, GridLayer } from 'leaflet';
import type { Layer } from 'urtext/factorio';

import type { MapName } from '../worker/factorio';
import { helperCount, Runner } from '../workers';

const side = 256;
/** With more tiles in a pixel, single trees and rocks hardly show, and would take most of the time. */
const finestWithoutDetail = 4;

interface Order {
  canvas: HTMLCanvasElement;
  draw: (runner: Runner) => Promise<void>;
}

/** Workers that take orders in turn. */
export class Painters {
  readonly #all = Array.from({ length: helperCount }, () => new Runner());
  readonly #idle = [...this.#all];
  #orders: Order[] = [];

  add(order: Order): void {
    this.#orders.push(order);
    const runner = this.#idle.pop();
    if (runner) void this.#work(runner);
  }

  withdraw(canvas: HTMLElement): void {
    this.#orders = this.#orders.filter((order) => order.canvas !== canvas);
  }

  end(): void {
    this.#orders = [];
    for (const runner of this.#all) runner.end();
  }

  async #work(runner: Runner): Promise<void> {
    for (let order; (order = this.#orders.shift());) await order.draw(runner);
    this.#idle.push(runner);
  }
}

export class Squares extends GridLayer {
  readonly #name: MapName;
  readonly #layers: Layer[];
  readonly #painters: Painters;

  constructor(name: MapName, layers: Layer[], painters: Painters) {
    super({ tileSize: side, minZoom: -Infinity, maxNativeZoom: 0, keepBuffer: 1, updateWhenZooming: false });
    this.#name = name;
    this.#layers = layers;
    this.#painters = painters;
    this.on('tileunload', ({ tile }) => {
      painters.withdraw(tile);
    });
  }

  protected override createTile({ x, y, z }: Coords, done: DoneCallback): HTMLElement {
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    const scale = 2 ** -z;
    const tiles = side * scale;
    const layers = this.#layers.filter(
      (layer) => scale < finestWithoutDetail || (layer !== 'trees' && layer !== 'rocks'),
    );
    const area = [x * tiles, y * tiles, (x + 1) * tiles, (y + 1) * tiles] as const;
    const draw = async (runner: Runner): Promise<void> => {
      try {
        const image = await runner.run((helper) => helper.factorio.square(this.#name, area, scale, layers));
        canvas.getContext('2d')?.putImageData(image, 0, 0);
        done(undefined, canvas);
      } catch (error) {
        done(error as Error, canvas);
      }
    };
    this.#painters.add({ canvas, draw });
    return canvas;
  }
}
