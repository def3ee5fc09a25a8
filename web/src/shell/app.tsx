import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import Play from '../pages/play';
import { Announcer, announce } from '../ui/announce';
import { Icon, type IconName } from '../ui/icon';
import { Page } from '../ui/page';
import { showFault } from './fault';
import { lazy, type PageComponent } from './lazy';
import { type PageProps, type Route, useRoute } from './router';

interface Place {
  name: string;
  title: string;
  icon: IconName;
  Page: PageComponent;
}

const PLACES: Place[] = [
  { name: 'play', title: 'Play', icon: 'grid', Page: Play },
  { name: 'train', title: 'Train', icon: 'target', Page: lazy(() => import('../pages/train')) },
  { name: 'games', title: 'Games', icon: 'chart', Page: lazy(() => import('../pages/games')) },
  {
    name: 'analyse',
    title: 'Analyse',
    icon: 'analyse',
    Page: lazy(() => import('../analyse/page')),
  },
  {
    name: 'settings',
    title: 'Settings',
    icon: 'sliders',
    Page: lazy(() => import('../pages/settings')),
  },
];

export function App(): VNode {
  const route = useRoute();
  const place = PLACES.find(({ name }) => name === route.place);
  const Shown = place?.Page ?? Missing;
  useErrorBoundary(showFault);
  useLayoutEffect(() => {
    document.title = place ? `${place.title} · Proteus Mines` : 'Proteus Mines';
    announce('');
  }, [place]);
  return (
    <div class="shell">
      <Bar route={route} />
      <main>
        <Shown route={route} />
      </main>
      <Announcer />
    </div>
  );
}

export function Bar({ route }: PageProps): VNode {
  return (
    <nav class="bar" aria-label="Places">
      <span class="brand">
        <Icon name="mine" />
        Proteus Mines
      </span>
      {PLACES.map(({ name, title, icon }) => (
        <a key={name} href={`#/${name}`} aria-current={name === route.place ? 'page' : undefined}>
          <Icon name={icon} />
          {title}
        </a>
      ))}
    </nav>
  );
}

function Missing({ route }: { route: Route }): VNode {
  return (
    <Page title="No such page">
      <p>
        The link names “{route.place}”, which this app does not have. <a href="#/play">Play</a>{' '}
        instead.
      </p>
    </Page>
  );
}
