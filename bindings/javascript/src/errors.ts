export type Status =
  'not_found' | 'io' | 'malformed' | 'unsupported' | 'limit' | 'invalid_argument' | 'fault' | 'cancelled';

export interface Place {
  file?: string;
  /** From 1. */
  line?: number;
  /** In bytes. */
  offset?: number;
}

/** A fault that a call got past. */
export interface Warning extends Place {
  message: string;
  /** It never changes, unlike the message. */
  code: string;
  name: string;
}

/** Its message names the file and the place, where those are known. */
export class UrtextError extends Error {
  override readonly name = 'UrtextError';
  readonly status: Status;
  readonly place: Place;
  /** One of check's codes, such as "out_of_memory", or empty. */
  readonly code: string;

  constructor(status: Status, message: string, more: { place?: Place; code?: string; cause?: unknown } = {}) {
    super(message, 'cause' in more ? { cause: more.cause } : {});
    this.status = status;
    this.place = more.place ?? {};
    this.code = more.code ?? '';
  }
}

/** @internal */
export function refuse(role: string, found: unknown, expected: string): never {
  throw new UrtextError('invalid_argument', `${role}: found ${String(found)}, expected ${expected}`);
}
