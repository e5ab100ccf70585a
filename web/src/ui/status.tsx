import type { ComponentChildren, JSX } from 'preact';

import { counted } from './text';
import type { Task } from './task';

export function Problem({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

/** A task's progress with its Cancel button, or what went wrong. */
export function Status<T>({
  task,
  doing,
  canRetry = true,
}: {
  task: Task<T>;
  doing: string;
  canRetry?: boolean;
}): JSX.Element | null {
  const { outcome } = task;
  if (outcome.state === 'failed') return <Problem>{outcome.message}</Problem>;
  if (outcome.state === 'cancelled')
    return (
      <div class="status" role="status">
        <span>Cancelled.</span>
        {canRetry && <button onClick={task.retry}>Try again</button>}
      </div>
    );
  if (outcome.state !== 'running') return null;
  return (
    <div class="status waiting" role="status">
      <span>{doing}…</span>
      {outcome.total > 0 ? (
        <progress aria-label={doing} value={outcome.done} max={outcome.total} />
      ) : (
        <progress aria-label={doing} />
      )}
      <button onClick={task.cancel}>Cancel</button>
    </div>
  );
}

export function Warnings({
  list,
  isOpen = false,
}: {
  list: { file?: string | undefined; message: string }[];
  isOpen?: boolean;
}): JSX.Element | null {
  const most = 200;
  if (list.length === 0) return null;
  return (
    <details class="warnings" open={isOpen}>
      <summary>{counted(list.length, 'warning')}</summary>
      <ul>
        {list.slice(0, most).map(({ file, message }, index) => (
          <li key={index}>
            {file && <bdi class="name">{file}: </bdi>}
            {message}
          </li>
        ))}
        {list.length > most && <li>and {counted(list.length - most, 'other')}</li>}
      </ul>
    </details>
  );
}
