import type { VNode } from 'preact';
import { GamesPage } from '../games/page';
import { lazy } from '../shell/lazy';
import type { PageProps } from '../shell/router';

const Review = lazy(() => import('./review'));
const Pace = lazy(() => import('../pace/page'));

export default function Games({ route }: PageProps): VNode {
  if (route.path[0] === 'pace') return <Pace route={route} />;
  return route.path[0] === 'review' ? <Review route={route} /> : <GamesPage route={route} />;
}
