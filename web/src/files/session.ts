import type { Folder } from '../worker/game';
import { type Helper, runAlone, Runner } from '../workers';

/** The folders that are in use. Each worker mounts them for itself, which reads only their directories. */
export class Session {
  readonly folders: Folder[];
  /** For quick questions. */
  readonly desk = this.newRunner();

  constructor(folders: Folder[]) {
    this.folders = folders;
  }

  newRunner(): Runner {
    return new Runner((helper) => helper.game.mount(this.folders));
  }

  /** For long work. */
  alone<T>(job: (helper: Helper) => Promise<T>, signal: AbortSignal): Promise<T> {
    return runAlone(this.newRunner(), job, signal);
  }
}
