import { proxy } from 'comlink';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Progress } from 'urtext';
import type { Hit } from 'urtext/factorio';

import { Status } from '../ui/status';
import { useTask } from '../ui/task';
import { counted, numberText } from '../ui/text';
import type { MapName, SeedRange } from '../worker/factorio';
import { helperCount, runAlone, Runner } from '../workers';

const mostHits = 100;
const examples: Record<string, string> = {
  nauvis: 'amount(iron-ore) > 1M within 200\ndistance(crude-oil) < 300',
  vulcanus: 'amount(calcite) > 1M within 200',
};

/** Each worker takes every Nth seed, and ends at its own limit, so the first hits of all are found. */
async function searchAll(
  name: MapName,
  seeds: Omit<SeedRange, 'stride'>,
  signal: AbortSignal,
  onProgress: Progress,
  onHit: (hit: Hit) => void,
): Promise<void> {
  const total = seeds.last - seeds.first + 1;
  const stride = Math.max(Math.min(helperCount, total), 1);
  const done = new Array<number>(stride).fill(0);
  const failing = new AbortController();
  const share = async (_: number, index: number): Promise<void> => {
    const tell = proxy((own: number) => {
      done[index] = own;
      onProgress(
        done.reduce((sum, part) => sum + part),
        total,
      );
    });
    const own = { ...seeds, first: seeds.first + index, stride };
    const hits = await runAlone(
      new Runner(),
      (helper) => helper.factorio.search(name, own, tell, proxy(onHit), mostHits),
      AbortSignal.any([signal, failing.signal]),
    );
    // The last may not have arrived one by one.
    hits.forEach(onHit);
  };
  await Promise.all(done.map(share)).finally(() => {
    failing.abort();
  });
}

export function Search({
  name,
  addressOfSeed,
}: {
  name: MapName;
  addressOfSeed: (seed: number) => string;
}): JSX.Element {
  const task = useTask<undefined>();
  const [found, setFound] = useState<{ conditions: string[]; hits: Hit[] }>();

  const start = (form: FormData): void => {
    const conditions = (form.get('conditions') as string)
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    const seeds = { first: Number(form.get('first')), last: Number(form.get('last')), conditions };
    task.start(async (signal, onProgress) => {
      const hits = new Map<number, Hit>();
      const show = (): void => {
        if (!signal.aborted)
          setFound({ conditions, hits: [...hits.values()].sort((a, b) => a.seed - b.seed).slice(0, mostHits) });
      };
      show();
      await searchAll(name, seeds, signal, onProgress, (hit) => {
        hits.set(hit.seed, hit);
        show();
      });
    });
  };

  const { outcome } = task;
  const seed = { type: 'number', min: 0, max: 2 ** 32 - 1, required: true } as const;
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          start(new FormData(event.currentTarget));
        }}
      >
        <label class="field">
          Conditions, one on each line
          <textarea
            key={name.planet}
            name="conditions"
            rows={3}
            required
            spellcheck={false}
            defaultValue={examples[name.planet] ?? ''}
          />
        </label>
        <small>
          Measure <code>amount(coal)</code>, <code>distance(stone)</code>, <code>count(big-rock)</code>,{' '}
          <code>nests</code>, <code>trees</code>, <code>cliffs</code> or <code>water</code>, as in{' '}
          <code>water &lt; 5% within 300</code>. The sliders count.
        </small>
        <div class="bar ends">
          <label class="field">
            From seed
            <input name="first" defaultValue="1000" {...seed} />
          </label>
          <label class="field">
            To seed
            <input name="last" defaultValue="5000" {...seed} />
          </label>
          <button class="main">Search</button>
        </div>
      </form>
      <Status
        task={task}
        doing={outcome.state === 'running' ? `${counted(outcome.done, 'seed')} tried` : ''}
        canRetry={false}
      />
      {found && outcome.state === 'done' && (
        <p role="status">
          {found.hits.length === mostHits
            ? `These are the first ${mostHits}.`
            : `The search is done, with ${counted(found.hits.length, 'seed')}.`}
        </p>
      )}
      {found && found.hits.length > 0 && (
        <table aria-label="Seeds found">
          <thead>
            <tr>
              <th>Seed</th>
              {found.conditions.map((condition, index) => (
                <th key={index}>{condition.split(/\s*[<>=!]/)[0]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.hits.map((hit) => (
              <tr key={hit.seed}>
                <td>
                  <a href={addressOfSeed(hit.seed)}>{hit.seed}</a>
                </td>
                {hit.measured.map((value, index) => (
                  <td key={index}>{numberText(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
