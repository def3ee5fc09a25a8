import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DownloadError, Fault } from './fault';
import type { PageProps } from './router';

export type PageComponent = ComponentType<PageProps>;

/** A page that is fetched when it is first opened. If that fails, the other places still work. */
export function lazy(load: () => Promise<{ default: PageComponent }>): PageComponent {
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
