import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

import { Problem } from '../ui/status';
import type { Shown } from '../worker/preview';

function useAddress(blob: Blob): string {
  const address = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(
    () => () => {
      URL.revokeObjectURL(address);
    },
    [address],
  );
  return address;
}

function Picture({ blob }: { blob: Blob }): JSX.Element {
  const [sides, setSides] = useState('');
  return (
    <>
      <div class="picture">
        <img
          src={useAddress(blob)}
          alt="The image"
          onLoad={({ currentTarget }) => {
            setSides(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}`);
          }}
        />
      </div>
      <small>{sides}</small>
    </>
  );
}

function Sound({ blob }: { blob: Blob }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  const address = useAddress(blob);
  if (hasFailed)
    return <Problem>This browser cannot play the sound. It may be damaged, or in an unusual encoding.</Problem>;
  return (
    <audio
      controls
      src={address}
      onError={() => {
        setFailed(true);
      }}
    />
  );
}

/** Some lines of a text, around `line` if that is not 0. */
function Lines({ text, line }: { text: string; line: number }): JSX.Element {
  const [most, longest] = [2000, 2000];
  const lines = useMemo(() => text.split(/\r?\n/), [text]);
  const first = Math.max(Math.min(line - most / 2, lines.length - most), 0);
  const marked = useRef<HTMLLIElement>(null);
  useEffect(() => marked.current?.scrollIntoView({ block: 'center' }), [line]);
  const shown = lines.slice(first, first + most);
  return (
    <>
      <ol class="lines" start={first + 1} tabIndex={0} aria-label="Lines">
        {shown.map((own, index) => (
          <li key={index} {...(first + index + 1 === line && { ref: marked, 'aria-current': true })}>
            {own.length > longest ? `${own.slice(0, longest)}…` : own}
          </li>
        ))}
      </ol>
      {shown.length < lines.length && (
        <small>
          Lines {first + 1} to {first + shown.length} of {lines.length}
        </small>
      )}
    </>
  );
}

export function Media({ shown, line, isAlone }: { shown: Shown; line: number; isAlone: boolean }): JSX.Element {
  return (
    <figure>
      {!isAlone && (
        <figcaption class="name">
          <bdi>{shown.title}</bdi>
        </figcaption>
      )}
      {shown.as === 'image' && <Picture blob={shown.blob} />}
      {shown.as === 'sound' && <Sound blob={shown.blob} />}
      {shown.as === 'text' && <Lines text={shown.text} line={line || 0} />}
    </figure>
  );
}
