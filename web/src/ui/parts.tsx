// Small controls that several screens have.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

import { numberText } from './text';

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser may first ask where to save it.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 600_000);
}

export function CopyButton({ text, label }: { text: () => string; label: string }): JSX.Element {
  const [said, say] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      say('Copied');
    } catch {
      say('Not allowed here');
    }
    setTimeout(() => {
      say('');
    }, 2000);
  };
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {said || label}
    </button>
  );
}

/** A long list, a part at a time. Give it a new key to start again. */
export function Paged<T>({
  items,
  row,
  name,
  first = 200,
}: {
  items: T[];
  row: (item: T) => JSX.Element;
  name: string;
  first?: number;
}): JSX.Element {
  const [count, setCount] = useState(first);
  return (
    <>
      <ul class="rows" aria-label={name} onKeyDown={stepThrough}>
        {items.slice(0, count).map((item, index) => (
          <li key={index}>{row(item)}</li>
        ))}
      </ul>
      {items.length > count && (
        <button
          class="more"
          onClick={() => {
            setCount(2 * count);
          }}
        >
          Show more of the other {numberText(items.length - count)}
        </button>
      )}
    </>
  );
}

function stepThrough(event: KeyboardEvent): void {
  const item = (event.target as Element).closest('li');
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector('a')?.focus();
}

/** Buttons of which one is pressed. */
export function Choice<T extends string>({
  name,
  options,
  value,
  onChange,
}: {
  name: string;
  options: [T, string][];
  value: T;
  onChange: (value: T) => void;
}): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={name}>
      {options.map(([own, label]) => (
        <button
          key={own}
          aria-pressed={own === value}
          onClick={() => {
            onChange(own);
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
