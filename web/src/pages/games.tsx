import type { VNode } from 'preact';
import { GamesPage } from '../games/page';
import { lazy } from '../shell/lazy';
import type { PageProps } from '../shell/router';

const Review = lazy(() => import('./review'));

export default function Games({ route }: PageProps): VNode {
  return route.path[0] === 'review' ? <Review route={route} /> : <GamesPage route={route} />;
}
