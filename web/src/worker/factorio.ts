// The one surface that this worker generates.
import type { Progress } from 'urtext';
import { type Area, type Choices, type Entity, type Hit, type Layer, Surface } from 'urtext/factorio';

import { throttled } from './progress';

/** What the user has chosen. */
export interface Wish {
  planet: string;
  exchange: string;
  /** The seed and the sliders, by their keys. */
  changes: Record<string, string>;
}

/** A map, as the game would be given it. */
export interface MapName {
  planet: string;
  exchange: string;
}

export interface Place {
  x: number;
  y: number;
  tile: string;
  entities: Entity[];
}

export interface SeedRange {
  first: number;
  last: number;
  stride: number;
  conditions: string[];
}

let latest: { key: string; surface: Surface } | undefined;

async function surfaceOf(map: MapName): Promise<Surface> {
  const key = JSON.stringify([map.planet, map.exchange]);
  if (latest?.key !== key) {
    const surface = await Surface.create(map);
    latest?.surface.close();
    latest = { key, surface };
  }
  return latest.surface;
}

/** The map is made from the string that the user can copy, so the two cannot differ. */
export async function settle({ planet, exchange, changes }: Wish): Promise<MapName & Choices & { warnings: string[] }> {
  if (!exchange || Object.keys(changes).length > 0) {
    const whole = await Surface.create({ exchange: exchange || undefined, settings: changes });
    try {
      exchange = whole.exchange();
    } finally {
      whole.close();
    }
  }
  const surface = await surfaceOf({ planet, exchange });
  return {
    planet,
    exchange,
    ...surface.choices(),
    warnings: surface.settings().warnings.map(({ message }) => message),
  };
}

export async function square(map: MapName, area: Area, tilesPerPixel: number, layers: Layer[]): Promise<ImageData> {
  const { width, height, pixels } = (await surfaceOf(map)).preview(area, { tilesPerPixel, layers, joinsUp: true });
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
}

export async function place(map: MapName, x: number, y: number): Promise<Place> {
  const surface = await surfaceOf(map);
  // A nest or a cliff covers the tiles around its position.
  const reach = (entity: Entity): number => (entity.kind === 'resource' || entity.kind === 'tree' ? 0.5 : 2);
  const entities = surface
    .entities([x - 2, y - 2, x + 3, y + 3])
    .filter((entity) => Math.max(Math.abs(entity.x - x - 0.5), Math.abs(entity.y - y - 0.5)) <= reach(entity));
  return { x, y, tile: surface.tiles([x, y, x + 1, y + 1]).names[0] ?? '', entities };
}

export async function search(
  map: MapName,
  seeds: SeedRange,
  onProgress: Progress,
  onHit: (hit: Hit) => void,
  limit: number,
): Promise<Hit[]> {
  return (await surfaceOf(map)).search({ ...seeds, limit, onHit, onProgress: throttled(onProgress) });
}
