import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';

import { addressOfFile } from '../files/browser';
import { Choice, download, Paged } from '../ui/parts';
import { Status } from '../ui/status';
import type { Task } from '../ui/task';
import { counted, matcherFor, numberText, wordsOf } from '../ui/text';
import type { check, Located } from '../worker/game';

export type Checked = ReturnType<typeof check>;

const severities = ['error', 'warning', 'note'] as const;
type Filter = (typeof severities)[number] | 'all';
type Grouping = 'code' | 'file';

function Row({ file, line, target, message, advice }: Located): JSX.Element {
  const place = <bdi>{line ? `${file}:${line}` : file}</bdi>;
  return (
    <div class="finding">
      {target ? (
        <a class="name" href={addressOfFile(target, line)}>
          {place}
        </a>
      ) : (
        <span class="name">{place}</span>
      )}
      <span>{message}</span>
      <small>{advice}</small>
    </div>
  );
}

function Group({
  title,
  findings,
  startsOpen,
}: {
  title: string;
  findings: Located[];
  startsOpen: boolean;
}): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  const severity = findings[0]?.severity;
  return (
    <details
      class="group"
      open={isOpen}
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>
        <span class={`tag ${severity ?? ''}`}>{severity}</span> <bdi>{title}</bdi>{' '}
        <span class="faint">{numberText(findings.length)}</span>
      </summary>
      {isOpen && <Paged name={title} items={findings} row={Row} first={50} />}
    </details>
  );
}

function save({ findings }: Checked): void {
  const lines = findings.map((finding) => `${JSON.stringify({ ...finding, target: undefined })}\n`);
  download('findings.jsonl', new Blob(lines));
}

function Report({ checked }: { checked: Checked }): JSX.Element {
  const { findings } = checked;
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState<Filter>('all');
  const [grouping, setGrouping] = useState<Grouping>('code');
  const groups = useMemo(() => {
    const matches = matcherFor(search);
    const all = new Map<string, Located[]>();
    for (const finding of findings) {
      if (
        (filter !== 'all' && finding.severity !== filter) ||
        !matches(`${finding.file} ${finding.message} ${finding.code}`)
      )
        continue;
      const key = grouping === 'code' ? `${finding.severity} ${wordsOf(finding.code)}` : ` ${finding.file}`;
      const group = all.get(key) ?? [];
      group.push(finding);
      all.set(key, group);
    }
    return [...all];
  }, [findings, filter, grouping, search]);
  const tally = (severity: Filter): [Filter, string] => [
    severity,
    counted(findings.filter((own) => own.severity === severity).length, severity),
  ];

  return (
    <>
      <p class="faint">
        {counted(checked.files, 'file')} and {counted(checked.levels, 'level')} were read
        {checked.dialect && `, and judged as ${checked.dialect} would`}.
      </p>
      <div class="bar">
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter findings"
          value={search}
          onInput={({ currentTarget }) => {
            setSearch(currentTarget.value);
          }}
        />
        <Choice
          name="Severity"
          options={[['all', 'All'], ...severities.map(tally)]}
          value={filter}
          onChange={setFilter}
        />
        <Choice
          name="Grouping"
          options={[
            ['code', 'By kind'],
            ['file', 'By file'],
          ]}
          value={grouping}
          onChange={setGrouping}
        />
        <button
          onClick={() => {
            save(checked);
          }}
        >
          Download
        </button>
      </div>
      <Paged
        key={`${grouping} ${filter} ${search}`}
        name="Groups"
        items={groups}
        row={([key, some]) => (
          <Group title={key.slice(key.indexOf(' ') + 1)} findings={some} startsOpen={groups.length <= 3} />
        )}
      />
      {groups.length === 0 && (
        <p class="empty">{findings.length === 0 ? 'Nothing is broken, missing or hidden.' : 'No finding matches.'}</p>
      )}
    </>
  );
}

export function Findings({ task }: { task: Task<Checked> }): JSX.Element {
  return (
    <div class="sheet">
      <h1>What the engine would refuse or miss</h1>
      <Status task={task} doing="Checking" />
      {task.value && <Report checked={task.value} />}
    </div>
  );
}
