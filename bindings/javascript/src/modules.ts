// Quake 3's game modules, which are interpreted.
import type { Warning } from './errors.js';
import { type Call, type Watched, whole } from './native/call.js';
import { Handle } from './native/handle.js';
import { decode } from './native/text.js';
import type { Fields, FileBytes } from './records.js';

export interface VmOptions {
  /** Instructions, roughly, after which a call ends. By default 10^10. */
  budget?: number;
}

export interface PlayOptions extends VmOptions, Watched {
  seed?: number;
  /** Is given the game's console, in the pieces in which it is printed. */
  onPrint?: (text: string) => void;
  states?: boolean;
  demo?: boolean;
}

export interface Played {
  frames: number;
  expectations: number;
  failures: number;
  /** What did not hold. */
  failed: Warning[];
  warnings: Warning[];
  /** These two are there if they were asked for. */
  states?: string;
  demo?: FileBytes;
}

/** @internal */
export function vmOptions(call: Call, { budget }: VmOptions): number {
  return call.struct('urtext_vm_options', { budget: budget === Infinity ? -1 : budget });
}

export class GameModule extends Handle {
  /** The numbers and addresses of its symbols, by name. */
  info(): Record<'procedures' | 'variables', Record<string, number>> {
    return this.ask<ReturnType<GameModule['info']>>((api, call) =>
      api._urtext_module_info(this.pointer, call.out, call.error),
    ).json;
  }

  /**
   * Takes a case of `urtext qvm call --cases`, such as {procedure: "atoi", arguments: ["12"]}. If the module
   * fails, the outcome has "fault" in place of "result".
   */
  call(what: Fields, options: Watched = {}): Fields {
    return this.ask<Fields>((api, call) =>
      api._urtext_module_call(
        this.pointer,
        ...call.text(JSON.stringify(what)),
        call.monitor(options),
        call.out,
        call.error,
      ),
    ).json;
  }
}

/** @internal */
export function play(game: Handle, scenario: string, options: PlayOptions): Played {
  const { seed, onPrint, states, demo } = options;
  const answer = game.ask<Played>((api, call) => {
    const how = call.struct('urtext_play_options', {
      vm: vmOptions(call, options),
      seed: call.copyIfAny(seed === undefined ? seed : Int32Array.of(whole('seed', seed))),
      print:
        onPrint &&
        call.listener('viii', (_user, text, size) => {
          onPrint(decode(call.library.bytes(text, size)));
        }),
      states,
      demo,
    });
    return api._urtext_game_play(
      game.pointer,
      ...call.text(scenario),
      how,
      call.monitor(options),
      call.out,
      call.error,
    );
  });
  return {
    ...answer.json,
    warnings: answer.warnings,
    ...(states && { states: answer.text('states') }),
    ...(demo && { demo: answer.bytes('demo') }),
  };
}
