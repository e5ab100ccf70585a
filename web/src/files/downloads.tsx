import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Progress } from 'urtext';

import { download } from '../ui/parts';
import { Status, Warnings } from '../ui/status';
import { useTask } from '../ui/task';
import { sizeText } from '../ui/text';
import type { Entry } from '../worker/game';
import type { Preview } from '../worker/preview';
import type { Product } from '../worker/products';
import type { Helper } from '../workers';
import type { Session } from './session';

type Maker = (products: Helper['products'], onProgress: Progress) => Promise<Product>;

function makersFor({ name, kind, source }: Entry, preview: Preview, leavesOutFirst: boolean): [string, Maker][] {
  const has = (as: string): boolean => preview.shown.some((shown) => shown.as === as);
  const isXnb = preview.info?.format === 'xnb';
  const isLoose = !/\.pk[34]$/i.test(source ?? '');
  const convert =
    (extension: string): Maker =>
    (products, onProgress) =>
      products.converted(name, extension, onProgress);
  const all: [string, boolean, Maker][] = [
    ['glTF', preview.isDrawn && kind !== 'recording', convert('.glb')],
    ['PNG', has('image'), convert('.png')],
    ['WAV', has('sound') && kind !== 'sound', convert('.wav')],
    ['Packed level', preview.isDrawn && kind === 'level', (products) => products.packed(name, leavesOutFirst)],
    ['Unpacked', isXnb, (products) => products.unpackedXnb(name)],
    ['Packed as XNB', isLoose && /\.(json|png|wav)$/i.test(name), (products) => products.packedXnb(name)],
    ['Original', source !== undefined, (products) => products.original(name)],
  ];
  return all.filter(([, isOffered]) => isOffered).map(([label, , make]) => [label, make]);
}

export function Downloads({
  session,
  entry,
  preview,
}: {
  session: Session;
  entry: Entry;
  preview: Preview;
}): JSX.Element {
  const task = useTask<Product>();
  const [base, ...others] = session.folders;
  const hasBase = entry.kind === 'level' && others.length > 0;
  const [leavesOutFirst, setLeavesOutFirst] = useState(true);
  const start = (make: Maker): void => {
    task.start(async (signal, onProgress) => {
      const product = await session.alone((helper) => make(helper.products, onProgress), signal);
      download(product.name, product.blob);
      return product;
    });
  };
  return (
    <section class="downloads" aria-label="Downloads">
      <div class="bar">
        <span class="faint">Download</span>
        {makersFor(entry, preview, hasBase && leavesOutFirst).map(([label, make]) => (
          <button
            key={label}
            onClick={() => {
              start(make);
            }}
          >
            {label}
          </button>
        ))}
        {hasBase && (
          <label>
            <input
              type="checkbox"
              checked={leavesOutFirst}
              onChange={() => {
                setLeavesOutFirst(!leavesOutFirst);
              }}
            />
            <span>
              Pack nothing that <bdi>{base?.name}</bdi> has
            </span>
          </label>
        )}
      </div>
      <Status task={task} doing="Making the file" />
      {task.value && (
        <>
          <p role="status">
            Made <bdi class="name">{task.value.name}</bdi>, {sizeText(task.value.blob.size)}.
          </p>
          <Warnings list={task.value.warnings} />
        </>
      )}
    </section>
  );
}
