import type { JSX } from 'preact';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import type { Layer } from 'urtext/factorio';

import { addressOf, go } from '../route';
import { Choice, CopyButton } from '../ui/parts';
import { Status, Warnings } from '../ui/status';
import { useTask } from '../ui/task';
import { wordsOf } from '../ui/text';
import type { settle, Wish } from '../worker/factorio';
import { Runner } from '../workers';
import { Chart, type Viewpoint } from './chart';
import { Search } from './search';
import { Sliders } from './sliders';

type Settled = Awaited<ReturnType<typeof settle>>;
type Changes = Record<string, string | number | undefined>;

const switchable: Layer[] = ['resources', 'cliffs', 'trees', 'rocks', 'enemies'];
const isSetting = (key: string): boolean => key === 'seed' || key === 'starting_area' || key.startsWith('control:');

function wishIn(query: URLSearchParams): Wish {
  const exchange = query.get('string') ?? '';
  const changes = Object.fromEntries([...query].filter(([key]) => isSetting(key)));
  return {
    planet: query.get('planet') ?? 'nauvis',
    exchange,
    changes: exchange ? changes : { seed: '123456', ...changes },
  };
}

function viewpointIn(query: URLSearchParams): Viewpoint {
  const number = (key: string): number => Math.max(Math.min(Math.round(Number(query.get(key))) || 0, 1e6), -1e6);
  return { x: number('x'), y: number('y'), zoom: number('zoom') };
}

/** The present address, with those changes. */
function addressWith(changes: Changes): string {
  const query = new URLSearchParams(location.hash.slice(location.hash.indexOf('?') + 1 || Infinity));
  return addressOf('factorio', { ...Object.fromEntries(query), ...changes });
}

const onMove = ({ x, y, zoom }: Viewpoint): void => {
  if (location.hash.startsWith('#/factorio')) go(addressWith({ x: x || '', y: y || '', zoom: zoom || '' }), true);
};

/** A field that counts when it is left, or on Enter. */
function Seed({ seed }: { seed: string }): JSX.Element {
  const set = (value: string | number): void => {
    go(addressWith({ seed: value }));
  };
  return (
    <div class="bar ends">
      <label class="field">
        Seed
        <input
          key={seed}
          inputMode="numeric"
          defaultValue={seed}
          onChange={({ currentTarget }) => {
            set(currentTarget.value.trim());
          }}
        />
      </label>
      <button
        onClick={() => {
          set(crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);
        }}
      >
        Random
      </button>
    </div>
  );
}

function Exchange({ exchange, planet }: { exchange: string; planet: string }): JSX.Element {
  const take = (text: string): void => {
    if (text.trim() !== exchange) go(addressOf('factorio', { planet, string: text.replace(/\s+/g, '') }));
  };
  return (
    <>
      <label class="field">
        Map exchange string
        <textarea
          key={exchange}
          rows={3}
          spellcheck={false}
          placeholder="Paste one here"
          defaultValue={exchange}
          onFocus={({ currentTarget }) => {
            currentTarget.select();
          }}
          onInput={({ currentTarget: { value } }) => {
            if (/>>>.*<<</s.test(value)) take(value);
          }}
          onChange={({ currentTarget }) => {
            take(currentTarget.value);
          }}
        />
      </label>
      <div class="bar">
        <CopyButton label="Copy string" text={() => exchange} />
        <CopyButton label="Copy link" text={() => location.href} />
        <a href={addressOf('factorio')}>Reset all</a>
      </div>
    </>
  );
}

export function Factorio({ query }: { query: URLSearchParams }): JSX.Element {
  const desk = useMemo(() => new Runner(), []);
  useEffect(
    () => () => {
      desk.end();
    },
    [desk],
  );

  const wishText = JSON.stringify(wishIn(query));
  const wish = useMemo(() => JSON.parse(wishText) as Wish, [wishText]);
  const task = useTask(
    useCallback((signal: AbortSignal) => desk.run((helper) => helper.factorio.settle(wish), signal), [desk, wish]),
  );
  // The last map stays while the next is being made, or is refused.
  const [map, setMap] = useState<Settled>();
  if (task.value && task.value !== map) setMap(task.value);
  const name = useMemo(() => map && { planet: map.planet, exchange: map.exchange }, [map]);

  const [hidden, setHidden] = useState<Layer[]>([]);
  const layers = useMemo<Layer[]>(
    () => ['terrain', ...switchable.filter((layer) => !hidden.includes(layer))],
    [hidden],
  );
  const [tab, setTab] = useState<'sliders' | 'search'>('sliders');
  const hasFailed = task.outcome.state === 'failed';

  return (
    <div class="factorio">
      <Chart name={name} layers={layers} desk={desk} viewpoint={viewpointIn(query)} onMove={onMove} />
      <section class="panel" aria-label="Settings">
        <h1 class="unseen">A map of Factorio</h1>
        {map && (
          <Choice
            name="Planet"
            options={map.planets.map((planet) => [planet, wordsOf(planet)])}
            value={wish.planet}
            onChange={(planet) => {
              go(addressWith({ planet }));
            }}
          />
        )}
        <Seed seed={wish.changes.seed ?? String(map?.seed ?? '')} />
        <Exchange exchange={hasFailed ? wish.exchange : (map?.exchange ?? '')} planet={wish.planet} />
        {(!map || hasFailed || task.outcome.state === 'cancelled') && <Status task={task} doing="Starting" />}
        <Warnings list={map?.warnings.map((message) => ({ message })) ?? []} isOpen />
        <fieldset class="bar">
          <legend>Show</legend>
          {switchable.map((layer) => (
            <label key={layer}>
              <input
                type="checkbox"
                checked={!hidden.includes(layer)}
                onChange={({ currentTarget }) => {
                  setHidden(currentTarget.checked ? hidden.filter((own) => own !== layer) : [...hidden, layer]);
                }}
              />
              {wordsOf(layer)}
            </label>
          ))}
        </fieldset>
        <Choice
          name="Tools"
          options={[
            ['sliders', 'Sliders'],
            ['search', 'Seed search'],
          ]}
          value={tab}
          onChange={setTab}
        />
        <div hidden={tab !== 'sliders'}>
          {map && (
            <Sliders
              sliders={map.sliders}
              onChange={(key, value) => {
                go(addressWith({ [key]: Number(value.toPrecision(8)) }), true);
              }}
            />
          )}
        </div>
        <div hidden={tab !== 'search'}>
          {name && <Search name={name} addressOfSeed={(seed) => addressWith({ seed })} />}
        </div>
      </section>
    </div>
  );
}
