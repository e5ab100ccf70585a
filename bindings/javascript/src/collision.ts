// Traces in maps, with the engine's answers bit for bit. Lengths are in game units, with z up.
import type { Warning } from './errors.js';
import { Batch, taken, type Values } from './native/batch.js';
import { type Call, make, type Watched, whole, within } from './native/call.js';
import { constants, type Structs } from './native/declarations.js';
import { Handle } from './native/handle.js';
import { library } from './native/library.js';
import type { Api } from './native/urtext.js';

/** Quake 3's commonest contents and masks. In id Tech 4 only solid is the same. */
export const Contents = {
  solid: constants.CONTENTS_SOLID,
  lava: constants.CONTENTS_LAVA,
  slime: constants.CONTENTS_SLIME,
  water: constants.CONTENTS_WATER,
  playerMask: constants.MASK_PLAYER,
  shotMask: constants.MASK_SHOT,
  idTech4PlayerMask: constants.IDTECH4_MASK_PLAYER,
  all: constants.MASK_ALL,
} as const;

export interface Placed extends Watched {
  /** Where an entity has put the model, and its pitch, yaw and roll in degrees. */
  origin?: Values;
  angles?: Values;
}

export interface Traces extends Placed {
  starts: Values;
  ends: Values;
  /** The box around the moving point. By default a ray. */
  mins?: Values;
  maxs?: Values;
  /** The contents that block. By default solid. */
  mask?: Values;
  /** The upright capsule inside the box moves. */
  capsule?: Values;
}

/** id Tech 4 leaves `surfaceFlags` and the last two 0. */
export interface Hits {
  /** How much of the move was made. */
  fraction: Float32Array;
  /** Where it stopped, just short of what it hit. */
  end: Float32Array;
  /** These two are of the plane that it hit. */
  normal: Float32Array;
  dist: Float32Array;
  surfaceFlags: Int32Array;
  contents: Int32Array;
  /** 1 if it starts inside a brush, and if it never leaves that. */
  startSolid: Uint8Array;
  allSolid: Uint8Array;
}

/** What moves in id Tech 4. Row i of an axis is where axis i points. */
export interface Moves extends Watched {
  starts: Values;
  /** Without one, a point. */
  shape?: Shape | undefined;
  axis?: Values;
  mask?: Values;
  /** Where an entity has put the model, and how it has turned it. */
  origin?: Values;
  modelAxis?: Values;
}

export interface Touches {
  /** 0 for nothing, 1 for two edges, 2 for a vertex of the model, 3 for one of the shape. */
  kind: Int32Array;
  contents: Int32Array;
  normal: Float32Array;
  dist: Float32Array;
  point: Float32Array;
  modelFeature: Int32Array;
  shapeFeature: Int32Array;
  /** Among the model's `materials`, or -1. */
  material: Int32Array;
}

export interface Stops {
  fraction: Float32Array;
  end: Float32Array;
  endAxis: Float32Array;
  touch: Touches;
}

export interface CollisionInfo {
  mins: number[];
  maxs: number[];
  models?: number;
  /** These two are Quake 3's, and the next two id Tech 4's. */
  clusters?: number;
  areas?: number;
  name?: string;
  materials?: string[];
  warnings: Warning[];
}

/** One of id Tech 4's trace models. */
export class Shape extends Handle {
  /**
   * A box, an octahedron and a dodecahedron take mins and maxs; a cylinder and a cone those and a count of sides; a
   * bone a length and a width; a polygon three numbers for each corner.
   */
  static async create(
    kind: 'box' | 'octahedron' | 'dodecahedron' | 'cylinder' | 'cone' | 'bone' | 'polygon',
    numbers: ArrayLike<number>,
  ): Promise<Shape> {
    const own = await library();
    const pointer = make(own, (api, call) =>
      api._urtext_shape_create(
        ...call.text(kind),
        call.copy(Float32Array.from(numbers)),
        numbers.length,
        call.out,
        call.error,
      ),
    );
    return new Shape(own, pointer);
  }

  /** It as a model for others to hit. */
  collision(): Collision {
    return new Collision(
      this.library,
      make(this.library, (api, call) => api._urtext_shape_collision(this.pointer, call.out, call.error)),
    );
  }
}

function touchRoom(call: Call, batch: Batch, count: number): [number, () => Touches] {
  const rooms = {
    kind: batch.room(Int32Array, 1, count),
    contents: batch.room(Int32Array, 1, count),
    normal: batch.room(Float32Array, 3, count),
    dist: batch.room(Float32Array, 1, count),
    point: batch.room(Float32Array, 3, count),
    modelFeature: batch.room(Int32Array, 1, count),
    shapeFeature: batch.room(Int32Array, 1, count),
    material: batch.room(Int32Array, 1, count),
  };
  const members = { ...rooms, model_feature: rooms.modelFeature, shape_feature: rooms.shapeFeature };
  return [call.struct('urtext_touches', members), () => taken(rooms)];
}

function placement(batch: Batch, { origin, angles }: Placed): Pick<Structs['urtext_points'], 'origins' | 'angles'> {
  return { origins: batch.floats('origin', origin), angles: batch.floats('angles', angles) };
}

/** A map's world, or one of its doors, lifts and triggers. */
export class Collision extends Handle {
  info(): CollisionInfo {
    const { json, warnings } = this.ask<CollisionInfo>((api, call) =>
      api._urtext_collision_info(this.pointer, call.out, call.error),
    );
    return { ...json, warnings };
  }

  /** Another model of the same map: by its number, or in id Tech 4 by an entity's "model" key. */
  model(which: number | string): Collision {
    const pointer = make(this.library, (api, call) =>
      typeof which === 'string'
        ? api._urtext_collision_named_model(this.pointer, ...call.text(which), call.out, call.error)
        : api._urtext_collision_model(this.pointer, whole('model', which), call.out, call.error),
    );
    return new Collision(this.library, pointer);
  }

  /** Answers lines of `urtext query` in the whole map. Portals and shapes last for this call. */
  query(lines: string): string {
    return this.ask((api, call) =>
      api._urtext_collision_query(this.pointer, ...call.text(lines), call.out, call.error),
    ).text('text');
  }

  /** Moves a point or a box from each start to its end. */
  trace(traces: Traces): Hits {
    return this.#batch((api, call, batch) => {
      const inputs = {
        starts: batch.floats('starts', traces.starts),
        ends: batch.floats('ends', traces.ends),
        mins: batch.floats('mins', traces.mins),
        maxs: batch.floats('maxs', traces.maxs),
        masks: batch.masks('mask', traces.mask),
        capsules: batch.flags('capsule', traces.capsule),
        ...placement(batch, traces),
      };
      const rooms = {
        fraction: batch.room(Float32Array),
        end: batch.room(Float32Array, 3),
        normal: batch.room(Float32Array, 3),
        dist: batch.room(Float32Array),
        surfaceFlags: batch.room(Int32Array),
        contents: batch.room(Int32Array),
        startSolid: batch.room(Uint8Array),
        allSolid: batch.room(Uint8Array),
      };
      const hits = call.struct('urtext_hits', {
        ...rooms,
        surface_flags: rooms.surfaceFlags,
        start_solid: rooms.startSolid,
        all_solid: rooms.allSolid,
      });
      const all = call.struct('urtext_traces', { ...inputs, count: batch.count });
      call.check(api._urtext_collision_trace(this.pointer, all, hits, call.monitor(traces), call.error));
      return taken(rooms);
    });
  }

  /** For each point the contents of all brushes that hold it, ORed. In id Tech 4, of the first. */
  contents(query: { points: Values } & Placed): Int32Array {
    return this.#batch((api, call, batch) => {
      const inputs = { positions: batch.floats('points', query.points), ...placement(batch, query) };
      const room = batch.room(Int32Array);
      const all = call.struct('urtext_points', { ...inputs, count: batch.count });
      call.check(
        api._urtext_collision_contents(
          this.pointer,
          all,
          call.struct('urtext_output', room),
          call.monitor(query),
          call.error,
        ),
      );
      return room.take();
    });
  }

  /** In id Tech 4, moves a shape straight to `ends`. */
  sweep(moves: Moves & { ends: Values }): Stops {
    return this.#stops('sweep', moves, (batch) => ({ ends: batch.floats('ends', moves.ends) }));
  }

  /** In id Tech 4, turns a shape about the lines through `pivots` along `directions`, which have length 1. */
  rotate(moves: Moves & { pivots: Values; directions: Values; degrees: Values }): Stops {
    return this.#stops('rotate', moves, (batch) => ({
      pivots: batch.floats('pivots', moves.pivots),
      directions: batch.floats('directions', moves.directions),
      degrees: batch.floats('degrees', moves.degrees, 1),
    }));
  }

  /** In id Tech 4, the contents of the first thing that a shape overlaps at each start. */
  overlap(moves: Moves): Int32Array {
    return this.#batch((api, call, batch) => {
      const all = this.#moves(call, batch, moves, {});
      const room = batch.room(Int32Array);
      call.check(
        api._urtext_collision_overlap(
          this.pointer,
          all,
          call.struct('urtext_output', room),
          call.monitor(moves),
          call.error,
        ),
      );
      return room.take();
    });
  }

  /** In id Tech 4, up to `most` things that a shape meets within `depths`. Those of move i start at i * most. */
  contacts(moves: Moves & { directions: Values; depths: Values; most?: number }): {
    counts: Int32Array;
    touches: Touches;
  } {
    const most = whole('most', moves.most ?? 10, 'u32');
    return this.#batch((api, call, batch) => {
      const own = {
        directions: batch.floats('directions', moves.directions),
        depths: batch.floats('depths', moves.depths, 1),
      };
      const all = this.#moves(call, batch, moves, own);
      const counts = batch.room(Int32Array);
      const [room, touches] = touchRoom(call, batch, batch.count * most);
      call.check(
        api._urtext_collision_contacts(
          this.pointer,
          all,
          most,
          call.struct('urtext_output', counts),
          room,
          call.monitor(moves),
          call.error,
        ),
      );
      return { counts: counts.take(), touches: touches() };
    });
  }

  #batch<T>(work: (api: Api, call: Call, batch: Batch) => T): T {
    return within(this.library, (call) => work(this.library.api, call, new Batch(call)));
  }

  #moves(call: Call, batch: Batch, moves: Moves, own: Structs['urtext_moves']): number {
    return call.struct('urtext_moves', {
      ...own,
      shape: this.pointerOf(moves.shape),
      starts: batch.floats('starts', moves.starts),
      axes: batch.floats('axis', moves.axis, 9),
      masks: batch.masks('mask', moves.mask),
      origins: batch.floats('origin', moves.origin),
      model_axes: batch.floats('modelAxis', moves.modelAxis, 9),
      count: batch.count,
    });
  }

  #stops(kind: 'sweep' | 'rotate', moves: Moves, own: (batch: Batch) => Structs['urtext_moves']): Stops {
    return this.#batch((api, call, batch) => {
      const all = this.#moves(call, batch, moves, own(batch));
      const rooms = {
        fraction: batch.room(Float32Array),
        end: batch.room(Float32Array, 3),
        endAxis: batch.room(Float32Array, 9),
      };
      const [room, touch] = touchRoom(call, batch, batch.count);
      const stops = call.struct('urtext_stops', { ...rooms, end_axis: rooms.endAxis });
      call.check(api[`_urtext_collision_${kind}`](this.pointer, all, stops, room, call.monitor(moves), call.error));
      return { ...taken(rooms), touch: touch() };
    });
  }
}
