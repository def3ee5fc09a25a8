import type { ComponentType, VNode } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import Play from '../pages/play';
import { Announcer } from '../ui/announce';
import { Icon, type IconName } from '../ui/icon';
import { Page } from '../ui/page';
import { DownloadError, Fault, showFault } from './fault';
import { type PageProps, type Route, useRoute } from './router';

type PageComponent = ComponentType<PageProps>;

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

/** A page that is fetched when it is first opened. If that fails, the other places still work. */
function lazy(load: () => Promise<{ default: PageComponent }>): PageComponent {
  let Loaded: PageComponent | undefined;
  return function Lazy(props: PageProps): VNode | null {
    const [outcome, setOutcome] = useState<DownloadError | 'loaded'>();
    useEffect(() => {
      if (Loaded) return;
      load().then(
        (module) => {
          Loaded = module.default;
          setOutcome('loaded');
        },
        (cause: unknown) => setOutcome(new DownloadError(cause)),
      );
    }, []);
    if (outcome instanceof DownloadError) return <Fault error={outcome} />;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
