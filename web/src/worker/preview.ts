// What the page shows of one file.
import { type Fields, type Origin, UrtextError } from 'urtext';

import { extensionOf, type Kind, mounted, soundTypes } from './game';

export type Shown = { as: 'image' | 'sound'; title: string; blob: Blob } | { as: 'text'; title: string; text: string };

export interface Preview {
  origins: Origin[];
  info?: Fields | undefined;
  /** Why it cannot be read, or converted. */
  problem?: string | undefined;
  isDrawn: boolean;
  shown: Shown[];
  /** Of converted files that are not among those. */
  leftOut: number;
}

const mostShown = 64;
const longestText = 4 << 20;

function shownAs(title: string, bytes: Uint8Array<ArrayBuffer>): Shown[] {
  const extension = extensionOf(title);
  const sound = soundTypes[extension];
  if (sound) return [{ as: 'sound', title, blob: new Blob([bytes], { type: sound }) }];
  if (extension === '.png') return [{ as: 'image', title, blob: new Blob([bytes], { type: 'image/png' }) }];
  const isText = bytes.length > 0 && bytes.length <= longestText && !bytes.subarray(0, -1).includes(0);
  return isText ? [{ as: 'text', title, text: new TextDecoder().decode(bytes) }] : [];
}

export function of(name: string, kind: Kind): Preview {
  const game = mounted();
  const origins = game.which(name);
  const preview: Preview = { origins, isDrawn: ['level', 'model', 'recording'].includes(kind), shown: [], leftOut: 0 };
  try {
    preview.info = game.info(name);
    // An XNB may hold anything.
    if (kind === 'image' || kind === 'media' || preview.info.format === 'xnb') {
      const { files } = game.export(name);
      preview.isDrawn = files.has('.glb');
      if (!preview.isDrawn)
        preview.shown = [...files].slice(0, mostShown).flatMap(([suffix, bytes]) => shownAs(suffix, bytes));
      preview.leftOut = Math.max(files.size - mostShown, 0);
      return preview;
    }
  } catch (error) {
    if (!(error instanceof UrtextError)) throw error;
    preview.isDrawn = false;
    // A game has many files that are none of Urtext's business.
    if (error.status !== 'unsupported' || (kind !== 'other' && kind !== 'sound')) preview.problem = error.message;
  }
  const size = origins.find((origin) => origin.kind === 'file')?.size ?? Infinity;
  if (!preview.isDrawn && kind !== 'image' && (kind === 'sound' || size <= longestText)) {
    try {
      preview.shown = shownAs(name, game.read(name));
    } catch (error) {
      preview.problem ??= (error as Error).message;
    }
  }
  return preview;
}
