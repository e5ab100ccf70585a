import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { Fields, Origin } from 'urtext';

import { Problem, Status } from '../ui/status';
import { useTask } from '../ui/task';
import { counted, sizeText } from '../ui/text';
import { Viewer } from '../viewer/viewer';
import type { Entry } from '../worker/game';
import { Downloads } from './downloads';
import { Media } from './media';
import type { Session } from './session';

function Origins({ name, origins }: { name: string; origins: Origin[] }): JSX.Element {
  return (
    <ul class="origins" aria-label="Where it comes from">
      {origins.map((origin, index) => (
        <li key={index} class={origin.hidden ? 'faint' : ''}>
          <span class={`tag ${origin.hidden ? '' : 'wins'}`}>{origin.hidden ? 'hidden' : 'wins'}</span>{' '}
          <bdi class="name">{origin.source}</bdi>
          {' · '}
          {origin.kind !== 'file' && `${origin.kind} in `}
          {origin.kind === 'file' && origin.name === name ? sizeText(origin.size) : <bdi>{origin.name}</bdi>}
          {origin.reason && ` · ${origin.reason}`}
        </li>
      ))}
    </ul>
  );
}

function Facts({ info }: { info: Fields }): JSX.Element {
  const longest = 2000;
  return (
    <details>
      <summary>Facts</summary>
      <dl class="facts">
        {Object.entries(info).map(([name, value]) => {
          const text = typeof value === 'string' ? value : JSON.stringify(value);
          return (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text.length > longest ? `${text.slice(0, longest)}…` : text}</dd>
            </div>
          );
        })}
      </dl>
    </details>
  );
}

export function Details({ session, entry, line }: { session: Session; entry: Entry; line: number }): JSX.Element {
  const task = useTask(
    useCallback(
      (signal: AbortSignal) => session.desk.run((helper) => helper.preview.of(entry.name, entry.kind), signal),
      [session, entry],
    ),
  );
  const preview = task.value;
  return (
    <>
      <h1 class="name">
        <bdi>{entry.name}</bdi>
      </h1>
      <Status task={task} doing="Reading" />
      {preview && (
        <>
          {preview.problem && <Problem>{preview.problem}</Problem>}
          {preview.isDrawn && <Viewer session={session} target={entry.name} isModel={entry.kind === 'model'} />}
          {preview.shown.map((shown) => (
            <Media key={shown.title} shown={shown} line={line} isAlone={preview.shown.length === 1} />
          ))}
          {preview.leftOut > 0 && <p class="faint">The download has {counted(preview.leftOut, 'more file')}.</p>}
          {!preview.isDrawn && !preview.problem && preview.shown.length === 0 && (
            <p class="faint">There is nothing to show of this file.</p>
          )}
          <Downloads session={session} entry={entry} preview={preview} />
          <Origins name={entry.name} origins={preview.origins} />
          {preview.info && <Facts info={preview.info} />}
        </>
      )}
    </>
  );
}
