// The review of the last game, under Play, or of any game in the log, under Games.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { game } from '../game';
import { ReviewBoard } from '../review/review-board';
import type { PageProps, Route } from '../shell/router';
import { loadEntry } from '../storage';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';

/** Gives why there is no review. */
async function open({ place, path, query }: Route): Promise<string | undefined> {
  if (place === 'play') {
    const isOpen = game.reviewLastGame(query.has('mistake'), performance.now());
    return isOpen ? undefined : 'No game has just ended. Earlier ones are in Games.';
  }
  const line = await loadEntry(path[1] ?? '');
  if (line === undefined)
    return 'This browser has no such game. Games stay where they were played.';
  return game.reviewEntry(line, performance.now());
}

function count({ query }: Route, name: string): number | undefined {
  const text = query.get(name) ?? '';
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

export default function Review({ route }: PageProps): VNode | null {
  const [opened, setOpened] = useState<{ route: Route; problem: string | undefined }>();
  useEffect(() => {
    void open(route).then((problem) => {
      const step = count(route, 'step');
      if (problem === undefined && step !== undefined) game.reviewSeek(step);
      setOpened({ route, problem });
    });
  }, [route]);
  if (opened?.route !== route) return null;
  const parent = `#/${route.place}`;
  if (opened.problem === undefined)
    return <ReviewBoard parent={parent} entry={route.path[1]} click={count(route, 'click')} />;
  return (
    <Page title="Review" parent={parent}>
      <Notice kind="problem">{opened.problem}</Notice>
    </Page>
  );
}
