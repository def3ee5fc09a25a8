// A lifetime's record. Its filters are in the address, so Back from a review finds them as they were.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { game } from '../game';
import { openFiles } from '../library/open';
import { exportLog } from '../library/save';
import { CoachLink } from '../pace/link';
import { Fault } from '../shell/fault';
import { type PageProps, replace } from '../shell/router';
import { StorageNotice } from '../storage';
import { Button, LinkButton } from '../ui/button';
import { ChoiceRow } from '../ui/choice-row';
import { Icon } from '../ui/icon';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { LossesChart, TimesChart, WinsChart } from './charts';
import { GameList } from './list';
import { Headline, Records } from './records';
import { ImportStatus } from './status';
import { useView, type View } from './view';
import './games.css';

/** On a phone the charts come after the list, so that starts short. */
const FIRST_ROWS = matchMedia('(min-width: 900px)').matches ? 14 : 5;
const MORE_ROWS = 30;

export function GamesPage({ route: { query } }: PageProps): VNode {
  const count = Math.max(Math.floor(Number(query.get('rows'))) || 0, FIRST_ROWS);
  const view = useView(query.get('size') ?? 'all', query.get('show') ?? '', count);
  const [warning, setWarning] = useState<string>();
  const chooser = useRef<HTMLInputElement>(null);
  useScrollMemory(view !== undefined);
  if (view instanceof Error) return <Fault error={view} />;

  function set(name: string, value: string): void {
    const next = new URLSearchParams(query);
    if (name !== 'figures') next.delete('rows');
    next.set(name, value);
    replace(`#/games?${next}`);
  }

  function takeFiles(): void {
    const input = chooser.current;
    if (!input?.files?.length) return;
    openFiles([...input.files]);
    // Otherwise the same file could not be chosen twice.
    input.value = '';
  }

  const save = (): void => void exportLog().then(setWarning, (error) => setWarning(error.message));
  const actions = (
    <>
      <Button icon="upload" onClick={() => chooser.current?.click()}>
        Import
      </Button>
      <Button icon="download" onClick={save}>
        Export
      </Button>
      <input ref={chooser} type="file" multiple hidden onChange={takeFiles} />
    </>
  );
  return (
    <div class="games">
      <Page title="Games" actions={actions}>
        <StorageNotice />
        {warning && (
          <Notice kind="problem" onDismiss={() => setWarning(undefined)}>
            {warning}
          </Notice>
        )}
        <ImportStatus />
        {view?.overview.notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
        {view?.overview.welcome && <Welcome text={view.overview.welcome} />}
        {view && !view.overview.welcome && (
          <Lifetime view={view} query={query} count={count} set={set} />
        )}
        <footer>
          {view?.overview.files_text.map((text) => (
            <p key={text} class="caption">
              {text}
            </p>
          ))}
        </footer>
      </Page>
    </div>
  );
}

/** Back from a review returns to the same row. The browser cannot, as the rows come later. */
export function useScrollMemory(isFilled: boolean): void {
  useLayoutEffect(() => {
    const main = document.querySelector('main');
    if (!main || !isFilled) return undefined;
    main.scrollTop = history.state?.scrollTop ?? 0;
    const note = (): void =>
      history.replaceState({ ...history.state, scrollTop: main.scrollTop }, '');
    main.addEventListener('click', note);
    return () => main.removeEventListener('click', note);
  }, [isFilled]);
}

function Welcome({ text }: { text: string }): VNode {
  return (
    <section class="card welcome">
      <span class="badge">
        <Icon name="chart" />
      </span>
      <h2>No games yet</h2>
      <p class="muted">{text}</p>
      <LinkButton kind="primary" href="#/play">
        Play a game
      </LinkButton>
    </section>
  );
}

interface LifetimeProps {
  view: View;
  query: URLSearchParams;
  count: number;
  set: (name: string, value: string) => void;
}

function Lifetime({ view, query, count, set }: LifetimeProps): VNode {
  const { overview, list, rows, hasMore } = view;
  // A choice shows at once, and its view follows.
  const chosen = (name: string, choices: { value: string }[]): string =>
    (choices.find(({ value }) => value === query.get(name)) ?? choices[0])?.value ?? '';
  return (
    <>
      {overview.sizes.length > 0 && (
        <ChoiceRow
          label="Size"
          choices={overview.sizes}
          value={chosen('size', overview.sizes)}
          onChange={(size) => set('size', size)}
        />
      )}
      <div class="lifetime">
        <div>
          <Headline overview={overview} />
          <CoachLink size={overview.size} />
          <GameList
            lists={overview.lists}
            chosen={chosen('show', overview.lists)}
            empty={list.empty}
            rows={rows}
            showsFigures={(query.get('figures') ?? (game.showsCounters() ? 'on' : 'off')) === 'on'}
            onFigures={(areShown) => set('figures', areShown ? 'on' : 'off')}
            onChoose={(show) => set('show', show)}
            onMore={hasMore ? () => set('rows', String(count + MORE_ROWS)) : undefined}
          />
        </div>
        <div>
          <WinsChart wins={overview.wins} />
          <TimesChart times={overview.times} />
          <LossesChart losses={overview.losses} />
          <Records overview={overview} />
        </div>
      </div>
    </>
  );
}
