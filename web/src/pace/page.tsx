// The coach for speed. Its choices are in the address, so Back from a moment finds them as they were.

import type { VNode } from 'preact';
import { TimesChart } from '../games/charts';
import { useScrollMemory } from '../games/page';
import { Fault } from '../shell/fault';
import { type PageProps, replace } from '../shell/router';
import { LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { PaceAdvice, PaceFilter } from '../wasm/mines_web_library';
import { Clicks, Costs, Moments } from './cards';
import { useView } from './view';
import './pace.css';

export default function Pace({ route: { query } }: PageProps): VNode {
  const { page, share } = useView(String(query));
  useScrollMemory(page !== undefined);
  if (page instanceof Error) return <Fault error={page} />;

  function set(name: string, value: string): void {
    const next = new URLSearchParams(query);
    next.set(name, value);
    replace(`#/games/pace?${next}`);
  }

  const isBusy = share !== undefined;
  return (
    <div class="games pace">
      <Page title="Coach" parent="#/games">
        {page && page.filters.length > 0 && (
          <div class="filters">
            {page.filters.map((filter) => (
              <Filter key={filter.name} filter={filter} asked={query.get(filter.name)} set={set} />
            ))}
          </div>
        )}
        {isBusy && (
          <div class="card import-progress">
            <label>
              <span>Going through the games</span>
              <progress value={share > 0 ? share : undefined} />
            </label>
          </div>
        )}
        {!isBusy && page?.advice && <Advice advice={page.advice} />}
        {!isBusy && page && !page.advice && (
          <section class="card welcome">
            <h2>No games to go through yet</h2>
            <p class="muted">{page.welcome}</p>
            <LinkButton kind="primary" href="#/play">
              Play a game
            </LinkButton>
          </section>
        )}
      </Page>
    </div>
  );
}

interface FilterProps {
  filter: PaceFilter;
  asked: string | null;
  set: (name: string, value: string) => void;
}

function Filter({ filter: { name, label, options, value }, asked, set }: FilterProps): VNode {
  // A choice shows at once, and its advice follows.
  const shown = options.find(([option]) => option === asked)?.[0] ?? value;
  return (
    <label>
      <small>{label}</small>
      <select value={shown} onChange={(event) => set(name, event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Advice({ advice }: { advice: PaceAdvice }): VNode {
  const { headline, evidence, practise, trend } = advice;
  return (
    <>
      <section class="card finding">
        <h2>{headline}</h2>
        {evidence.map((text) => (
          <p key={text}>{text}</p>
        ))}
        {practise && (
          <>
            <p class="caption">
              <b>{practise.title}:</b> {practise.idea}
            </p>
            <LinkButton kind="primary" href={`#/train/timed/${practise.name}`}>
              Start a timed drill
            </LinkButton>
          </>
        )}
      </section>
      <Moments advice={advice} />
      <div class="lifetime">
        <div>
          <Costs advice={advice} />
        </div>
        <div>
          {trend && <TimesChart times={trend} />}
          <Clicks advice={advice} />
        </div>
      </div>
    </>
  );
}
