// Factorio's map generator. Lengths are in tiles, with x to the east and y to the south.
import type { Warning } from './errors.js';
import { Batch, type Values } from './native/batch.js';
import { type Call, chosen, make, type Watched, whole } from './native/call.js';
import { constants } from './native/declarations.js';
import { Handle } from './native/handle.js';
import { library } from './native/library.js';
import { ask, type Image } from './native/result.js';
import type { Fields } from './records.js';

export interface SurfaceOptions {
  /** The map's. */
  seed?: number | undefined;
  /** By default "nauvis". */
  planet?: string;
  /** One of these three may give the settings: a map exchange string, a preset's name, or a map-gen-settings.json. */
  exchange?: string | undefined;
  preset?: string;
  mapGenSettings?: string | Fields;
  /** Changes, as for --set, such as {"control:water:size": 2}. */
  settings?: Record<string, string | number>;
  /** The JSON that `factorio --dump-data` writes, for the other planets and for mods. */
  data?: string | Uint8Array;
  /** Lines of `name = expression`, which add or replace. */
  definitions?: string;
}

/** x0 <= x < x1 and y0 <= y < y1. */
export type Area = readonly [x0: number, y0: number, x1: number, y1: number];

const layers = {
  terrain: constants.LAYER_TERRAIN,
  cliffs: constants.LAYER_CLIFFS,
  resources: constants.LAYER_RESOURCES,
  trees: constants.LAYER_TREES,
  rocks: constants.LAYER_ROCKS,
  enemies: constants.LAYER_ENEMIES,
  all: constants.LAYER_ALL,
} as const;
const kinds = {
  resource: constants.ENTITY_RESOURCE,
  tree: constants.ENTITY_TREE,
  nest: constants.ENTITY_NEST,
  worm: constants.ENTITY_WORM,
  cliff: constants.ENTITY_CLIFF,
  crater: constants.ENTITY_CRATER,
  other: constants.ENTITY_OTHER,
} as const;
const stages = { map: constants.STAGE_MAP, preview: constants.STAGE_PREVIEW, queue: constants.STAGE_QUEUE } as const;

export type Layer = keyof typeof layers;
export type EntityKind = keyof typeof kinds;
export type Stage = keyof typeof stages;

export interface Slider {
  /** For `settings`. */
  key: string;
  control: string;
  name: string;
  value: number;
  /** The range of the game's dialog. */
  least: number;
  most: number;
}

export interface Choices {
  seed: number;
  planets: string[];
  /** Those that act on this planet. */
  sliders: Slider[];
}

export interface Entity {
  x: number;
  y: number;
  name: string;
  kind: EntityKind;
  /** 0 but for a resource. */
  amount: number;
  /** Of a cliff or a crater's piece. */
  orientation?: string;
}

export interface MapOptions extends Watched {
  /** As in a game that was asked for only the chunks that touch the area. */
  isolated?: boolean;
}

export interface PreviewOptions extends Watched {
  /** By default terrain, cliffs and resources. */
  layers?: readonly Layer[];
  /** Up to 64, as is the next. */
  tilesPerPixel?: number;
  pixelsPerTile?: number;
  /** Unlike the game, draws what reaches beyond the image's chunks, so that images join up. */
  joinsUp?: boolean;
  /** Draws its values in place of the terrain, with the colours' ends at `range`. */
  expression?: string;
  range?: readonly [low: number, high: number];
}

export interface Hit {
  seed: number;
  /** A value for each condition. */
  measured: number[];
}

export interface Search extends Watched {
  /** The map seeds first, first + stride and so on, up to and with the last. */
  first: number;
  last: number;
  stride?: number;
  /** Such as "amount(coal) > 2M within 300". */
  conditions: readonly string[];
  /** Stops after so many hits. */
  limit?: number;
  center?: readonly [x: number, y: number];
  /** For a condition that names none. By default 256. */
  radius?: number;
  /** Measures every so many tiles. */
  step?: number;
  stage?: Stage;
  onHit?: (hit: Hit) => void;
}

const areaAt = (call: Call, area: Area): number =>
  call.copy(Int32Array.from({ length: 4 }, (_, side) => whole('area', area[side])));

const bitsOf = (
  role: string,
  names: readonly string[] | undefined,
  table: Record<string, number>,
): number | undefined =>
  names?.length === 0
    ? chosen(role, 'none', table)
    : names?.reduce((bits, name) => bits | chosen(role, name, table), 0);

function previewOptions(call: Call, options: PreviewOptions): number {
  return call.struct('urtext_preview_options', {
    layers: bitsOf('layers', options.layers, layers),
    tiles_per_pixel: options.tilesPerPixel,
    pixels_per_tile: options.pixelsPerTile,
    joins_up: options.joinsUp,
    expression: options.expression,
    range: call.copyIfAny(options.range && Float32Array.of(options.range[0], options.range[1])),
  });
}

/** JSON spells those that are not finite as text. */
const withNumbers = ({ seed, measured }: Hit): Hit => ({ seed, measured: measured.map(Number) });

/** The fields of a map exchange string. */
export async function decodeExchange(exchange: string): Promise<Fields> {
  return ask<Fields>(await library(), (api, call) =>
    api._urtext_factorio_decode(...call.text(exchange), call.out, call.error),
  ).json;
}

export async function encodeExchange(fields: Fields): Promise<string> {
  return ask<{ exchange: string }>(await library(), (api, call) =>
    api._urtext_factorio_encode(...call.text(JSON.stringify(fields)), call.out, call.error),
  ).json.exchange;
}

/** One planet with one seed. */
export class Surface extends Handle {
  static async create(options: SurfaceOptions = {}): Promise<Surface> {
    const { seed, planet, exchange, preset, mapGenSettings, settings = {}, data, definitions } = options;
    const changes = [...(seed === undefined ? [] : [['seed', seed] as const]), ...Object.entries(settings)];
    const own = await library();
    const pointer = make(own, (api, call) => {
      const [list, count] = call.list(
        'urtext_pair',
        changes.map(([key, value]) => ({ key, value: String(value) })),
      );
      const how = call.struct('urtext_surface_options', {
        planet,
        exchange,
        preset,
        data,
        definitions,
        map_gen_settings: typeof mapGenSettings === 'object' ? JSON.stringify(mapGenSettings) : mapGenSettings,
        settings: list,
        setting_count: count,
      });
      return api._urtext_factorio_surface(how, call.out, call.error);
    });
    return new Surface(own, pointer);
  }

  /** Those in force, and the warnings about the string. */
  settings(): { settings: Fields; warnings: Warning[] } {
    const { json, warnings } = this.ask<Fields>((api, call) =>
      api._urtext_surface_settings(this.pointer, call.out, call.error),
    );
    return { settings: json, warnings };
  }

  /** What a dialog shows. */
  choices(): Choices {
    return this.ask<Choices>((api, call) => api._urtext_surface_choices(this.pointer, call.out, call.error)).json;
  }

  /** The map-gen-settings.json from which the game makes this map. Like the next, it needs Nauvis. */
  mapGenSettings(): Fields {
    return this.ask<Fields>((api, call) => api._urtext_surface_map_gen_settings(this.pointer, call.out, call.error))
      .json;
  }

  /** The map exchange string. It takes no preset. */
  exchange(): string {
    return this.ask<{ exchange: string }>((api, call) =>
      api._urtext_surface_exchange(this.pointer, call.out, call.error),
    ).json.exchange;
  }

  /** A noise expression, such as "elevation", at each tile, row by row. */
  field(expression: string, area: Area, options: Watched = {}): Float32Array {
    return this.ask((api, call) =>
      api._urtext_surface_field(
        this.pointer,
        ...call.text(expression),
        areaAt(call, area),
        0,
        call.monitor(options),
        call.out,
        call.error,
      ),
    ).table('values').data as Float32Array;
  }

  /** The same at points, each of two numbers. */
  eval(expression: string, points: Values, options: { onLattice?: boolean } & Watched = {}): Float32Array {
    return this.ask((api, call) => {
      const input = call.struct('urtext_input', new Batch(call).floats('points', points, 2) ?? {});
      const onLattice = Number(options.onLattice ?? false);
      return api._urtext_surface_eval(
        this.pointer,
        ...call.text(expression),
        input,
        onLattice,
        call.monitor(options),
        call.out,
        call.error,
      );
    }).table('values').data as Float32Array;
  }

  /** Row by row, as indices into `names`. Without `corrected`, they are as the preview has them. */
  tiles(area: Area, options: { corrected?: boolean } & MapOptions = {}): { names: string[]; indices: Uint32Array } {
    const answer = this.ask<{ names: string[] }>((api, call) => {
      const how = call.struct('urtext_map_options', {
        isolated: options.isolated,
        uncorrected: options.corrected === false,
      });
      return api._urtext_surface_tiles(
        this.pointer,
        areaAt(call, area),
        how,
        call.monitor(options),
        call.out,
        call.error,
      );
    });
    return { names: answer.json.names, indices: answer.table('tiles').data as Uint32Array };
  }

  /** By y and then x. Resources alone are much faster to find. */
  entities(area: Area, options: { kinds?: readonly EntityKind[] } & MapOptions = {}): Entity[] {
    const answer = this.ask<{ names: string[]; kinds: EntityKind[]; orientations: string[] }>((api, call) => {
      const how = call.struct('urtext_map_options', {
        isolated: options.isolated,
        kinds: bitsOf('kinds', options.kinds, kinds),
      });
      return api._urtext_surface_entities(
        this.pointer,
        areaAt(call, area),
        how,
        call.monitor(options),
        call.out,
        call.error,
      );
    });
    const { json } = answer;
    const at = (column: string, row: number): number => answer.table(column).data[row] ?? 0;
    return Array.from(answer.table('prototype').data, (prototype, row) => {
      const orientation = json.orientations[at('orientation', row)];
      return {
        x: at('x', row),
        y: at('y', row),
        name: json.names[prototype] ?? '',
        kind: json.kinds[prototype] ?? 'other',
        amount: at('amount', row),
        ...(orientation !== undefined && { orientation }),
      };
    });
  }

  cliffs(area: Area, options: { stage?: Stage } & MapOptions = {}): { x: number; y: number; orientation: string }[] {
    const answer = this.ask<{ orientations: string[] }>((api, call) => {
      const how = call.struct('urtext_cliff_options', {
        isolated: options.isolated,
        stage: chosen('stage', options.stage ?? 'map', stages),
      });
      return api._urtext_surface_cliffs(
        this.pointer,
        areaAt(call, area),
        how,
        call.monitor(options),
        call.out,
        call.error,
      );
    });
    return Array.from(answer.table('orientation').data, (orientation, row) => ({
      x: answer.table('x').data[row] ?? 0,
      y: answer.table('y').data[row] ?? 0,
      orientation: answer.json.orientations[orientation] ?? '',
    }));
  }

  preview(area: Area, options: PreviewOptions = {}): Image {
    return this.ask((api, call) =>
      api._urtext_surface_preview(
        this.pointer,
        areaAt(call, area),
        previewOptions(call, options),
        call.monitor(options),
        call.out,
        call.error,
      ),
    ).image();
  }

  /** The seeds that meet all conditions, with this surface's other settings. Progress counts seeds. */
  search(search: Search): Hit[] {
    const { onHit, center } = search;
    return this.ask<Hit[]>((api, call) => {
      const [conditions, count] = call.texts(search.conditions);
      const how = call.struct('urtext_search', {
        conditions,
        condition_count: count,
        first_seed: whole('first', search.first, 'u32'),
        last_seed: whole('last', search.last, 'u32'),
        stride: search.stride,
        limit: search.limit,
        center_x: center?.[0],
        center_y: center?.[1],
        radius: search.radius,
        step: search.step,
        stage: chosen('stage', search.stage ?? 'map', stages),
        found:
          onHit &&
          call.listener('viiii', (_user, seed, values, length) => {
            const measured = new Float64Array(call.library.bytes(values, 8 * length).slice().buffer);
            onHit({ seed: seed >>> 0, measured: [...measured] });
          }),
      });
      return api._urtext_surface_search(this.pointer, how, call.monitor(search), call.out, call.error);
    }).json.map(withNumbers);
  }
}
