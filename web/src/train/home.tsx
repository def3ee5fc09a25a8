// The Train page: one button, and under it all that can be chosen instead.

import type { VNode } from 'preact';
import { DailyEntry } from '../daily/entry';
import { trainer } from '../library/training';
import { StorageNotice } from '../storage';
import { LinkButton } from '../ui/button';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import type { TrainOverview } from '../wasm/mines_web_library';
import { useAsked } from './asked';
import { Course } from './course';
import { SkillPicture } from './skills';
import { roundUnderWay } from './turns';

export function Home(): VNode {
  const asked = useAsked(() => trainer.overview());
  const overview = asked instanceof Error ? undefined : asked;
  const underWay = roundUnderWay();
  return (
    <div class="train">
      <Page title="Train">
        <StorageNotice />
        {asked instanceof Error && (
          <Notice kind="problem">
            The trainer did not start, but the lessons work. Reload to try again. {asked.message}
          </Notice>
        )}
        <div class="halves">
          <div>
            <section class="card snug round">
              <div>
                <small>A round of a few minutes</small>
                <p>{underWay ? `Go on with your round, at ${underWay}.` : overview?.round}</p>
              </div>
              <LinkButton kind="primary" href="#/train/round">
                Train
              </LinkButton>
            </section>
            <ul class="rows">
              <Row path="rated" title="Rated puzzles" detail={overview?.rating.label} />
              <Row path="storm" title="Storm" detail={overview && stormDetail(overview)} />
              <Row path="deck" title="Your mistakes" detail={overview && deckDetail(overview)} />
              <DailyEntry />
            </ul>
            {overview && <SkillPicture {...overview} />}
          </div>
          {/* They wait for the skills, which would push them from under a finger. */}
          <div>{asked && <Course overview={overview} />}</div>
        </div>
      </Page>
    </div>
  );
}

function Row({ path, title, detail }: { path: string; title: string; detail?: string }): VNode {
  return (
    <li>
      <a href={`#/train/${path}`}>
        {title} <small class="end">{detail}</small>
      </a>
    </li>
  );
}

function stormDetail({ storm: { best } }: TrainOverview): string {
  return best === undefined ? 'Three minutes of puzzles' : `Best ${best}`;
}

function deckDetail({ deck: { cards, due }, claims }: TrainOverview): string {
  if (due > 0) return `${due} due`;
  if (claims.length > 0) return 'Add your imported replays';
  return cards > 0 ? 'None due' : 'None yet';
}
