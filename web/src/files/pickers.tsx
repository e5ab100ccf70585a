import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { chosenFiles, droppedFiles, type Offer } from './intake';

interface Taker {
  take: (offer: Offer) => void;
}

export function Picker({
  take,
  label,
  isFolder = false,
  isMain = false,
}: Taker & { label: string; isFolder?: boolean; isMain?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.webkitdirectory = isFolder;
  }, [isFolder]);
  return (
    <>
      <button class={isMain ? 'main' : ''} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          take(chosenFiles([...(currentTarget.files ?? [])]));
          currentTarget.value = '';
        }}
      />
    </>
  );
}

/** The whole window takes files. */
export function DropZone({ take }: Taker): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const ending = new AbortController();
    const listen = (
      kind: 'dragover' | 'dragleave' | 'drop',
      act: (event: DragEvent, data: DataTransfer) => void,
    ): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act(event, event.dataTransfer);
      };
      addEventListener(kind, handle, { signal: ending.signal });
    };
    listen('dragover', () => {
      setOver(true);
    });
    listen('dragleave', (event) => {
      setOver(event.relatedTarget !== null);
    });
    listen('drop', (_, data) => {
      setOver(false);
      take(droppedFiles(data));
    });
    return () => {
      ending.abort();
    };
  }, [take]);
  return isOver ? <div class="drop-zone">Drop to open. Nothing is uploaded.</div> : null;
}
