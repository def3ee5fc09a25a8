import type { VNode } from 'preact';
import { GameScreen } from '../play/game-screen';
import { lazy } from '../shell/lazy';
import type { PageProps } from '../shell/router';

const NewGame = lazy(() => import('../play/new-game'));
const Review = lazy(() => import('./review'));

export default function Play({ route }: PageProps): VNode {
  if (route.path[0] === 'new') return <NewGame route={route} />;
  return route.path[0] === 'review' ? <Review route={route} /> : <GameScreen route={route} />;
}
