import { Collision } from './collision.js';
import { refuse, type Warning } from './errors.js';
import { type Call, chosen, make, type Watched, whole } from './native/call.js';
import { constants } from './native/declarations.js';
import { Handle } from './native/handle.js';
import { library } from './native/library.js';
import type { Answer } from './native/result.js';
import type { Bytes } from './native/text.js';
import { GameModule, type Played, play, type PlayOptions, vmOptions, type VmOptions } from './modules.js';
import type * as records from './records.js';
import type { Fields, FileBytes, Warned } from './records.js';
import { folderOf, type GameFile, type Source, sourceHandle } from './sources.js';

export interface GameOptions {
  /** By default it is told from what is mounted, and so is the dialect. about() lists both. */
  engine?: string;
  dialect?: string;
  /** Quake 4: which of the levels in one map is meant. */
  entityFilter?: string;
  /** Search as a client of a pure server with these checksums. */
  pure?: readonly number[];
  /** id Tech 4: the checksums of the addons to search, or all. */
  addons?: readonly number[] | 'all';
  /** XNA: the game's own types, as schemas or as the content of its assemblies. */
  schemas?: readonly (string | Bytes)[];
}

export interface SceneOptions extends Watched {
  /** For an MD5 mesh, in place of its own. */
  animations?: readonly string[];
  /** A level's collision geometry, in place of what is drawn. */
  collision?: boolean;
  /** An id Tech 4 level's characters get skins and animations. */
  animated?: boolean;
}

export interface ExportOptions extends SceneOptions {
  /** Such as ".png": only files of that kind. By default all that it takes. */
  extension?: string;
  /** For ".gltf": what its files' names will start with. */
  stem?: string;
  /** Without it, a level keeps its own triangles, with its lightmaps apart. By default true. */
  bake?: boolean;
  keepPremultiplied?: boolean;
}

export interface XnbOptions {
  /** The letter and the version for a new PNG or WAV. By default "w" and 5, which are XNA 4's. */
  platform?: string;
  version?: number;
  /** By default LZ4 if the asset had that. */
  compression?: 'none' | 'lz4';
}

/** Neighbouring files make one folder. */
function sourcesOf(items: Iterable<Source | GameFile>): Source[] {
  const groups: (Source | GameFile[])[] = [];
  for (const item of items) {
    if (typeof item !== 'object') refuse('what is mounted', item, 'a file or a source; for a path, use fromDisk()');
    const last = groups.at(-1);
    if ('list' in item) groups.push(item);
    else if (Array.isArray(last)) last.push(item);
    else groups.push([item]);
  }
  return groups.map((group) => (Array.isArray(group) ? folderOf('files', group) : group));
}

function checksums(call: Call, role: string, list: readonly number[]): number {
  return call.copy(Int32Array.from(list, (sum) => whole(role, sum, sum < 0 ? 'i32' : 'u32')));
}

function gameOptions(
  call: Call,
  { engine, dialect, entityFilter, pure = [], addons = [], schemas = [] }: GameOptions,
): number {
  const chosen = addons === 'all' ? [] : addons;
  return call.struct('urtext_game_options', {
    engine,
    dialect,
    entity_filter: entityFilter,
    pure: checksums(call, 'pure', pure),
    pure_count: pure.length,
    addons: checksums(call, 'addons', chosen),
    addon_count: chosen.length,
    all_addons: addons === 'all',
    schemas: call.texts(schemas)[0],
    schema_count: schemas.length,
  });
}

function sceneOptions(call: Call, { animations = [], collision, animated }: SceneOptions): number {
  const [list, count] = call.texts(animations);
  return call.struct('urtext_scene_options', { animations: list, animation_count: count, collision, animated });
}

function tablesOf({ json, tables, warnings }: Answer<Fields>): records.Tables {
  return { fields: json, tables, warnings };
}

/** The functions that take a target and nothing else. */
type Question = 'ls' | 'read' | 'which' | 'info' | 'needs' | 'arrays' | 'finished' | 'unpack_xnb';

/**
 * Mounted content of any engine, searched by that engine's rules. A target is a name in the game, a level's bare
 * name such as "oa_dm1", or a Quake 3 player such as "sarge/default".
 */
export class Game extends Handle {
  /** Takes game folders, and files such as archives. A later folder wins. */
  static async mount(items: Iterable<Source | GameFile>, options: GameOptions = {}): Promise<Game> {
    const sources = sourcesOf(items);
    const own = await library();
    const pointer = make(own, (api, call) => {
      const handles = call.copy(Uint32Array.from(sources, (source) => sourceHandle(call, source)));
      return api._urtext_game_from_sources(handles, sources.length, gameOptions(call, options), call.out, call.error);
    });
    return new Game(own, pointer);
  }

  /** The warnings are about what mounting skipped. */
  about(): { engine: string; dialect: string } & Warned {
    const { json, warnings } = this.ask<{ engine: string; dialect: string }>((api, call) =>
      api._urtext_game_about(this.pointer, call.out, call.error),
    );
    return { ...json, warnings };
  }

  /** The file that wins for each name. */
  ls(pattern = '*'): records.FoundFile[] {
    return this.#about<records.FoundFile[]>('ls', pattern).json;
  }

  read(name: string): FileBytes {
    return this.#about('read', name).bytes();
  }

  /** The file or the definition of that name, followed by the copies that it hides. */
  which(name: string): records.Origin[] {
    return this.#about<records.Origin[]>('which', name).json;
  }

  /** Without a target, of the whole game. */
  info(target = ''): Fields {
    return this.#about<Fields>('info', target).json;
  }

  /** What `urtext report` prints. */
  report(target: string, options: { native?: boolean; json?: boolean } = {}): string {
    return this.ask((api, call) =>
      api._urtext_game_report(
        this.pointer,
        ...call.text(target),
        call.struct('urtext_report_options', options),
        call.out,
        call.error,
      ),
    ).text();
  }

  /** Checks the whole game, a target or a pattern. Bad content is a finding, and no error. */
  check(
    target = '',
    options: { all?: boolean; baseline?: readonly records.Finding[] } & Watched = {},
  ): records.Findings {
    const baseline = options.baseline?.map((finding) => JSON.stringify(finding)).join('\n');
    return this.ask<records.Findings>((api, call) => {
      const how = call.struct('urtext_check_options', { all: options.all, baseline });
      return api._urtext_game_check(
        this.pointer,
        ...call.text(target),
        how,
        call.monitor(options),
        call.out,
        call.error,
      );
    }).json;
  }

  needs(name: string): records.Need[] {
    return this.#about<records.Need[]>('needs', name).json;
  }

  /** A level with all that it needs, less what `base` has. */
  pack(name: string, { base }: { base?: Game | undefined } = {}): records.Pack {
    const answer = this.ask<records.Need[]>((api, call) =>
      api._urtext_game_pack(this.pointer, ...call.text(name), this.pointerOf(base), call.out, call.error),
    );
    return { bytes: answer.bytes(), needs: answer.json, warnings: answer.warnings };
  }

  /** A map or a model as its engine holds it. */
  arrays(target: string): records.Tables {
    return tablesOf(this.#about('arrays', target));
  }

  /** An id Tech 4 .proc or static model with back sides, tangents and silhouettes. */
  finished(target: string): records.Tables {
    return tablesOf(this.#about('finished', target));
  }

  /** An image of any format, or the first texture of an XNA asset. */
  texture(target: string, { mipLevel = 0 }: { mipLevel?: number } = {}): records.Texture {
    const answer = this.ask<records.Texture>((api, call) =>
      api._urtext_game_texture(
        this.pointer,
        ...call.text(target),
        whole('mipLevel', mipLevel, 'u32'),
        call.out,
        call.error,
      ),
    );
    return { ...answer.json, image: answer.image(), warnings: answer.warnings };
  }

  /** The targets that have a scene, the levels first. */
  scenes(): string[] {
    return this.ask<string[]>((api, call) => api._urtext_game_scenes(this.pointer, call.out, call.error)).json;
  }

  /** A level or a model as nodes, triangles, materials and pictures, in metres with y up. */
  scene(target: string, options: SceneOptions = {}): records.Tables {
    return tablesOf(
      this.ask((api, call) =>
        api._urtext_game_scene(
          this.pointer,
          ...call.text(target),
          sceneOptions(call, options),
          call.monitor(options),
          call.out,
          call.error,
        ),
      ),
    );
  }

  /** As glTF, PNG, WAV or JSON. */
  export(target: string, options: ExportOptions = {}): records.Export {
    const answer = this.ask<{ failures: Warning[] }>((api, call) => {
      const how = call.struct('urtext_export_options', {
        extension: options.extension,
        stem: options.stem,
        unbaked: options.bake === false,
        keep_premultiplied: options.keepPremultiplied,
        scene: sceneOptions(call, options),
      });
      return api._urtext_game_export(
        this.pointer,
        ...call.text(target),
        how,
        call.monitor(options),
        call.out,
        call.error,
      );
    });
    return { files: answer.files(), failures: answer.json.failures, warnings: answer.warnings };
  }

  /** An XNB as files to edit, by their names, the JSON first. */
  unpackXnb(target: string): { files: Map<string, FileBytes> } & Warned {
    const answer = this.#about('unpack_xnb', target);
    return { files: answer.files(), warnings: answer.warnings };
  }

  /** The target is an unpacked asset's JSON, whose other files lie beside it, or a PNG or a WAV. */
  packXnb(target: string, { platform, version, compression }: XnbOptions = {}): { bytes: FileBytes } & Warned {
    const kinds = { none: constants.COMPRESSION_NONE, lz4: constants.COMPRESSION_LZ4 };
    const answer = this.ask((api, call) => {
      const how = call.struct('urtext_xnb_options', {
        platform,
        version,
        compression: compression && chosen('compression', compression, kinds),
      });
      return api._urtext_game_pack_xnb(this.pointer, ...call.text(target), how, call.out, call.error);
    });
    return { bytes: answer.bytes(), warnings: answer.warnings };
  }

  /** The world of a level, or an id Tech 4 .cm or static model. What the engine would build is built. */
  collision(target: string): Collision {
    const pointer = make(this.library, (api, call) =>
      api._urtext_game_collision(this.pointer, ...call.text(target), call.out, call.error),
    );
    return new Collision(this.library, pointer);
  }

  /** The .cm of an id Tech 4 level or static model. */
  buildCm(target: string): FileBytes {
    return this.ask((api, call) =>
      api._urtext_game_build_cm(this.pointer, ...call.text(target), 0, call.out, call.error),
    ).bytes();
  }

  /** A table for each column. A row is a snapshot, or with `entities` one entity of one. */
  demoStates(target: string, { entities = false }: { entities?: boolean } = {}): records.Tables {
    return tablesOf(
      this.ask((api, call) =>
        api._urtext_game_demo_states(this.pointer, ...call.text(target), Number(entities), call.out, call.error),
      ),
    );
  }

  /** A part as a new demo. The times are seconds since its start. */
  demoCut(target: string, from = 0, to = Infinity): FileBytes {
    const milliseconds = (role: string, seconds: number): number =>
      whole(role, Math.min(Math.round(seconds * 1000), 2 ** 31 - 1));
    return this.ask((api, call) =>
      api._urtext_game_demo_cut(
        this.pointer,
        ...call.text(target),
        milliseconds('from', from),
        milliseconds('to', to),
        call.out,
        call.error,
      ),
    ).bytes();
  }

  /** A QVM. `symbols` is the target of its .map file, by default one beside it. */
  module(target: string, options: { symbols?: string } & VmOptions = {}): GameModule {
    const pointer = make(this.library, (api, call) =>
      api._urtext_game_module(
        this.pointer,
        ...call.text(target),
        ...call.text(options.symbols ?? ''),
        vmOptions(call, options),
        call.out,
        call.error,
      ),
    );
    return new GameModule(this.library, pointer);
  }

  /** Runs a scenario with the game's vm/qagame.qvm. */
  play(scenario: string, options: PlayOptions = {}): Played {
    return play(this, scenario, options);
  }

  #about<Json = unknown>(question: Question, target: string): Answer<Json> {
    return this.ask((api, call) =>
      api[`_urtext_game_${question}`](this.pointer, ...call.text(target), call.out, call.error),
    );
  }
}
