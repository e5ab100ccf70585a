import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

import { addressOf, fromAddressText, toAddressText } from '../route';
import { Choice, Paged } from '../ui/parts';
import { Problem } from '../ui/status';
import { counted, lastPart, matcherFor, sizeText } from '../ui/text';
import type { Catalogue, Entry, Kind } from '../worker/game';
import { Details } from './details';
import type { Session } from './session';

export const addressOfFile = (name: string, line?: number): string =>
  addressOf('files', { name: toAddressText(name), line });

type Filter = Kind | 'all';
const filtersOf = ({ engine }: Catalogue): [Filter, string][] => [
  ['all', 'All'],
  ['level', 'Levels'],
  // What an XNB holds is not known before it is read.
  ['model', engine === 'xna' ? 'XNB' : 'Models'],
  ['image', 'Images'],
  ['sound', 'Sounds'],
  ['recording', 'Demos'],
];

interface Subfolder {
  folder: string;
  count: number;
}

function contentOf(folder: string, entries: Entry[]): (Entry | Subfolder)[] {
  const counts = new Map<string, number>();
  const files: Entry[] = [];
  for (const entry of entries) {
    if (!entry.source || !entry.name.startsWith(folder)) continue;
    const inner = entry.name.slice(0, entry.name.indexOf('/', folder.length) + 1);
    if (inner) counts.set(inner, (counts.get(inner) ?? 0) + 1);
    else files.push(entry);
  }
  return [...Array.from(counts, ([inner, count]) => ({ folder: inner, count })), ...files];
}

function Crumbs({ folder, open }: { folder: string; open: (folder: string) => void }): JSX.Element {
  const parts = folder.split('/').slice(0, -1);
  return (
    <nav class="crumbs" aria-label="Folder">
      {['Top', ...parts].map((part, depth) => (
        <button
          key={depth}
          class="quiet"
          onClick={() => {
            open(
              parts
                .slice(0, depth)
                .map((own) => `${own}/`)
                .join(''),
            );
          }}
        >
          <bdi>{part}</bdi>
        </button>
      ))}
    </nav>
  );
}

function useSlashToFocus(): { current: HTMLInputElement | null } {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent): void => {
      if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => {
      removeEventListener('keydown', focus);
    };
  }, []);
  return input;
}

export function Browser({
  session,
  catalogue,
  query,
}: {
  session: Session;
  catalogue: Catalogue;
  query: URLSearchParams;
}): JSX.Element {
  const { entries, levels } = catalogue;
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState<Filter>(levels.length > 1 ? 'level' : 'all');
  const [folder, setFolder] = useState('');
  const input = useSlashToFocus();
  const name = fromAddressText(query.get('name') ?? '');
  const chosen = useMemo(() => entries.find((entry) => entry.name === name), [entries, name]);
  const present = useMemo(() => new Set<Filter>(['all', ...entries.map(({ kind }) => kind)]), [entries]);

  const isTree = filter === 'all' && search.trim() === '';
  const items = useMemo(() => {
    if (isTree) return contentOf(folder, entries);
    const matches = matcherFor(search);
    const mains = new Set(levels);
    const fits = (entry: Entry): boolean =>
      filter === 'all' || (filter === 'level' ? mains.has(entry.name) : entry.kind === filter);
    return entries.filter((entry) => fits(entry) && matches(entry.name));
  }, [entries, levels, filter, folder, isTree, search]);

  const row = (item: Entry | Subfolder): JSX.Element =>
    'folder' in item ? (
      <a
        href="#/files"
        onClick={(event) => {
          event.preventDefault();
          setFolder(item.folder);
        }}
      >
        <bdi class="name folder">{item.folder.slice(folder.length)}</bdi>
        <small>{counted(item.count, 'file')}</small>
      </a>
    ) : (
      <a href={addressOfFile(item.name)} aria-current={item === chosen}>
        <bdi class="name">{isTree ? item.name.slice(folder.length) : item.name}</bdi>
        <small title={item.source}>
          {item.source ? (
            <>
              <bdi>{lastPart(item.source)}</bdi> · {sizeText(item.size ?? 0)}
            </>
          ) : (
            'made of several files'
          )}
        </small>
      </a>
    );

  return (
    <div class={`browser ${name ? 'has-choice' : ''}`}>
      <section class="listing" aria-label="Files">
        <input
          ref={input}
          type="search"
          placeholder="Search names  /"
          aria-label="Search names"
          value={search}
          onInput={({ currentTarget }) => {
            setSearch(currentTarget.value);
          }}
        />
        <Choice
          name="Kind of file"
          options={filtersOf(catalogue).filter(([kind]) => present.has(kind))}
          value={filter}
          onChange={setFilter}
        />
        {isTree && <Crumbs folder={folder} open={setFolder} />}
        <div class="scrolls" key={`${filter} ${folder} ${search}`}>
          <Paged name="Names" items={items} row={row} />
          {items.length === 0 && <p class="faint">No name matches.{filter !== 'all' && ' Try All.'}</p>}
        </div>
      </section>
      <section class="details" aria-label="Chosen file">
        {name && (
          <a class="back" href="#/files">
            ← All files
          </a>
        )}
        {chosen && <Details key={name} session={session} entry={chosen} line={Number(query.get('line'))} />}
        {name && !chosen && (
          <Problem>
            The open files have no <bdi>{name}</bdi>.
          </Problem>
        )}
        {!name && <p class="empty">Choose a file to see it here.</p>}
      </section>
    </div>
  );
}
