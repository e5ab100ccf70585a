import type { JSX } from 'preact';
import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Progress } from 'urtext';

import { Factorio } from './factorio/screen';
import { addressOfFile, Browser } from './files/browser';
import { Folders } from './files/folders';
import { foldersOf, type Offer, type OpenFolder } from './files/intake';
import { DropZone } from './files/pickers';
import { Session } from './files/session';
import { type Checked, Findings } from './findings/findings';
import { Home } from './home';
import { addressOf, go, useRoute } from './route';
import { Status } from './ui/status';
import { type Task, useTask } from './ui/task';
import { ThemeButton } from './ui/theme';
import type { Catalogue } from './worker/game';

/** Messages tell folders apart by their names. */
function joined(old: OpenFolder[], added: OpenFolder[]): OpenFolder[] {
  const all = [...old];
  for (const folder of added) {
    let name = folder.name;
    for (let number = 2; all.some((own) => own.name === name); ++number) name = `${folder.name} ${number}`;
    all.push({ ...folder, name });
  }
  return all;
}

/** What there is only one of in the newest folder is shown at once. */
function onlyThingIn({ entries, levels }: Catalogue, folder: string): string | undefined {
  const added = entries.filter(({ source }) => source === folder || source?.startsWith(`${folder}/`));
  const mains = new Set(levels);
  return [added.filter(({ name }) => mains.has(name)), added].find((some) => some.length === 1)?.[0]?.name;
}

function useGame(
  folders: OpenFolder[],
  wantsCheck: boolean,
): { session: Session | undefined; mounting: Task<Catalogue>; checking: Task<Checked> } {
  const session = useMemo(() => {
    const used = folders.filter(({ isUsed }) => isUsed);
    return used.length > 0 ? new Session(used) : undefined;
  }, [folders]);
  useEffect(() => () => session?.desk.end(), [session]);
  const mounting = useTask(
    useMemo(
      () => session && ((signal: AbortSignal) => session.desk.run((helper) => helper.game.catalogue(), signal)),
      [session],
    ),
  );

  // The check starts when its screen is first opened, and its findings are kept.
  const [checked, setChecked] = useState<Session>();
  if (wantsCheck && checked !== session) setChecked(session);
  const checking = useTask(
    useMemo(
      () =>
        session && checked === session
          ? (signal: AbortSignal, onProgress: Progress) =>
              session.alone((helper) => helper.game.check(onProgress), signal)
          : undefined,
      [session, checked],
    ),
  );
  return { session, mounting, checking };
}

export function App(): JSX.Element {
  const { screen, query } = useRoute();
  const [folders, setFolders] = useState<OpenFolder[]>([]);
  const { session, mounting, checking } = useGame(folders, screen === 'check');
  const catalogue = session && mounting.value;

  const intake = useTask<undefined>();
  const { start } = intake;
  const isNew = useRef(false);
  const take = useCallback(
    (offer: Offer) => {
      start(async (signal, onProgress) => {
        const added = await foldersOf(offer, signal, onProgress);
        isNew.current = true;
        setFolders((old) => joined(old, added));
        go(addressOf('files'));
      });
    },
    [start],
  );
  useEffect(() => {
    if (!catalogue || !isNew.current) return;
    isNew.current = false;
    const only = onlyThingIn(catalogue, session.folders.at(-1)?.name ?? '');
    if (only) go(addressOfFile(only));
  }, [catalogue, session]);

  const showsGame = folders.length > 0 && (screen === 'files' || screen === 'check');
  const tabs = [
    ...(folders.length > 0
      ? [
          ['files', 'Files'],
          ['check', 'Check'],
        ]
      : [['', 'Files']]),
    ['factorio', 'Factorio'],
  ];
  const shown = showsGame || screen === 'factorio' ? screen : '';
  return (
    <>
      <header>
        <a class="brand" href={addressOf('')}>
          <img src="icon.svg" alt="" width="22" height="22" />
          Urtext
        </a>
        <nav aria-label="Screens">
          {tabs.map(([own = '', label]) => (
            <a key={own} href={addressOf(own)} aria-current={own === shown && 'page'}>
              {label}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      {showsGame && <Folders folders={folders} catalogue={catalogue} onChange={setFolders} take={take} />}
      <div class="notices">
        <Status task={intake} doing="Looking through the files" canRetry={false} />
        {showsGame && session && <Status task={mounting} doing="Opening" />}
      </div>
      <main>
        {shown === '' && <Home take={take} />}
        {shown === 'factorio' && <Factorio query={query} />}
        {showsGame && !session && <p class="empty">Tick a folder above to use it.</p>}
        {shown === 'files' && catalogue && <Browser session={session} catalogue={catalogue} query={query} />}
        {shown === 'check' && catalogue && <Findings task={checking} />}
      </main>
      <DropZone take={take} />
    </>
  );
}
