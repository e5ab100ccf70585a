import type { JSX } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from 'urtext';
import type { ViewAbout, ViewState } from 'urtext/browser';

import type { Session } from '../files/session';
import { Choice, download } from '../ui/parts';
import { Problem, Status, Warnings } from '../ui/status';
import { messageOf, useTask } from '../ui/task';
import { lastPart, wordsOf } from '../ui/text';
import { isDark } from '../ui/theme';
import type { Controls } from './controls';
import { Stage } from './stage';

interface Opened {
  stage: Stage;
  about: ViewAbout;
  start: ViewState;
}

const hints = {
  orbit: 'Drag or use the arrows to turn it. The wheel, W and S zoom.',
  fly: 'Drag or use the arrows to look. W, A, S and D fly, Q and E sink and rise, and Shift hurries.',
  walk: 'Drag or use the arrows to look. W, A, S and D walk, and Space jumps.',
  follow: 'You see what the player saw.',
};

/** Keys for a screen without a keyboard. */
function Pad({ controls, flies }: { controls: Controls; flies: boolean }): JSX.Element {
  const keys: [code: string, label: string, sign: string][] = [
    ['KeyA', 'Left', '←'],
    ['KeyW', 'Forward', '↑'],
    ['KeyS', 'Back', '↓'],
    ['KeyD', 'Right', '→'],
    flies ? ['KeyE', 'Rise', '⇧'] : ['Space', 'Jump', '⇧'],
  ];
  return (
    <div class="pad">
      {keys.map(([code, label, sign]) => (
        <button
          key={code}
          aria-label={label}
          tabIndex={-1}
          onPointerDown={(event) => {
            event.preventDefault();
            event.currentTarget.setPointerCapture(event.pointerId);
            controls.press(code);
          }}
          onLostPointerCapture={() => controls.held.delete(code)}
          onContextMenu={(event) => {
            event.preventDefault();
          }}
        >
          {sign}
        </button>
      ))}
    </div>
  );
}

function Tools({
  opened,
  target,
  isModel,
  screen,
}: {
  opened: Opened;
  target: string;
  isModel: boolean;
  screen: HTMLElement;
}): JSX.Element {
  const { stage, about, start } = opened;
  const [state, setState] = useState(start);
  const [plays, setPlays] = useState(true);
  const [problem, setProblem] = useState('');
  const report = (error: unknown): void => {
    setProblem(messageOf(error));
  };

  useEffect(() => {
    stage.play(plays);
  }, [stage, plays]);
  useEffect(() => {
    const ending = new AbortController();
    stage.controls.attach(screen, isModel, ending.signal);
    // The keys move the camera at once, unless they are in use elsewhere.
    if (!document.activeElement?.matches(':focus-visible')) screen.focus({ preventScroll: true });
    stage.run(setState, ending.signal).catch((error: unknown) => {
      setProblem(messageOf(error));
    });
    return () => {
      ending.abort();
    };
  }, [stage, screen, isModel]);

  const change = (what: Partial<ViewState>): void => {
    setProblem('');
    stage.set(what).catch(report);
  };
  const savePicture = async (): Promise<void> => {
    download(`${lastPart(target).replace(/\.[^.]*$/, '')}.png`, await stage.picture());
  };

  return (
    <>
      {(state.travel === 'walk' || state.travel === 'fly') && (
        <Pad controls={stage.controls} flies={state.travel === 'fly'} />
      )}
      <div class="bar">
        {about.travels.length > 1 && (
          <Choice
            name="Way of moving"
            options={about.travels.map((travel) => [travel, wordsOf(travel)])}
            value={state.travel}
            onChange={(travel) => {
              change({ travel });
              screen.focus();
            }}
          />
        )}
        {about.animations.length > 0 && (
          <select
            aria-label="Animation"
            value={state.animation}
            onChange={({ currentTarget }) => {
              change({ animation: currentTarget.value, time: 0 });
            }}
          >
            <option value="">At rest</option>
            {about.animations.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <button
          onClick={() => {
            setPlays(!plays);
          }}
        >
          {plays ? 'Pause' : 'Play'}
        </button>
        {about.duration !== null && (
          <input
            type="range"
            aria-label="Time"
            max={about.duration}
            step="any"
            value={state.time}
            onInput={({ currentTarget }) => {
              change({ time: currentTarget.valueAsNumber });
            }}
          />
        )}
        <button
          onClick={() => {
            change({ eye: start.eye, at: start.at, time: 0 });
          }}
        >
          Restart
        </button>
        {!isModel && about.duration === null && (
          <button
            aria-pressed={state.collision}
            onClick={() => {
              change({ collision: !state.collision });
            }}
          >
            Collision
          </button>
        )}
        <button onClick={() => void savePicture().catch(report)}>Save picture</button>
        {document.fullscreenEnabled && (
          <button
            onClick={() =>
              void screen.requestFullscreen().then(() => {
                screen.focus();
              }, report)
            }
          >
            Full screen
          </button>
        )}
        <span class="faint camera" aria-label="Camera">
          {state.eye.map((part) => part.toFixed(0)).join(' ')} · {state.time.toFixed(1)} s
        </span>
      </div>
      <small class="hint">{hints[state.travel]}</small>
      {problem && <Problem>{problem}</Problem>}
      <Warnings list={about.warnings} />
    </>
  );
}

export function Viewer({
  session,
  target,
  isModel,
}: {
  session: Session;
  target: string;
  isModel: boolean;
}): JSX.Element {
  const screen = useRef<HTMLDivElement>(null);
  const task = useTask(
    useCallback(
      async (signal: AbortSignal, onProgress: Progress) => {
        // A canvas can be handed to only one worker.
        const canvas = document.createElement('canvas');
        const place = screen.current;
        if (!place || !('transferControlToOffscreen' in canvas))
          throw new Error('This browser cannot draw in a worker, which drawing needs.');
        place.replaceChildren(canvas);
        const runner = session.newRunner();
        signal.addEventListener('abort', () => {
          runner.end();
        });
        const stage = new Stage(canvas, runner, () => (isModel ? backdrop() : 0));
        return { stage, place, ...(await stage.open(target, onProgress)) };
      },
      [session, target, isModel],
    ),
  );
  const isShown = task.outcome.state === 'running' || task.value !== undefined;
  return (
    <div class="viewer">
      <div
        ref={screen}
        class="screen"
        hidden={!isShown}
        tabIndex={0}
        role="application"
        aria-label={`A view of ${target}`}
      />
      <Status task={task} doing="Loading" />
      {task.value && <Tools opened={task.value} target={target} isModel={isModel} screen={task.value.place} />}
    </div>
  );
}

const backdrop = (): number => (isDark() ? 0x3a4048 : 0xc9d1da);
