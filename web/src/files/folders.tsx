import type { JSX } from 'preact';

import { Warnings } from '../ui/status';
import { counted } from '../ui/text';
import type { Catalogue } from '../worker/game';
import type { Offer, OpenFolder } from './intake';
import { Picker } from './pickers';

interface Props {
  folders: OpenFolder[];
  catalogue: Catalogue | undefined;
  onChange: (folders: OpenFolder[]) => void;
  take: (offer: Offer) => void;
}

const engines: Record<string, string> = { quake3: 'Quake 3', idtech4: 'id Tech 4', xna: 'XNA' };

function labelOf({ name, files }: OpenFolder): string {
  const [first] = files;
  if (!first || !/^files( \d+)?$/.test(name)) return name;
  return files.length === 1 ? first.name : `${first.name} and ${counted(files.length - 1, 'other')}`;
}

/** What is mounted, in its order. */
export function Folders({ folders, catalogue, onChange, take }: Props): JSX.Element {
  return (
    <section class="folders" aria-label="Open folders">
      <ul title="A later one wins">
        {folders.map((folder) => (
          <li key={folder.name}>
            <label>
              <input
                type="checkbox"
                checked={folder.isUsed}
                onChange={() => {
                  onChange(folders.map((own) => (own === folder ? { ...own, isUsed: !own.isUsed } : own)));
                }}
              />
              <bdi>{labelOf(folder)}</bdi>
            </label>
            <button
              class="quiet"
              aria-label={`Close ${labelOf(folder)}`}
              onClick={() => {
                onChange(folders.filter((own) => own !== folder));
              }}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <Picker take={take} label="Add files" />
      <Picker take={take} label="Add a folder" isFolder />
      {catalogue && (
        <span class="faint">
          {engines[catalogue.engine] ?? catalogue.engine} ·{' '}
          {counted(catalogue.entries.filter(({ source }) => source).length, 'file')}
        </span>
      )}
      <Warnings list={catalogue?.warnings ?? []} isOpen />
    </section>
  );
}
