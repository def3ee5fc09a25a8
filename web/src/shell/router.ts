// Routes live in the hash, so that the app works from any folder of any static host.
// A link to one is a plain <a href="#/games/3">.

import { useLayoutEffect, useState } from 'preact/hooks';

/** `#/games/3?move=7` has the place `games`, the path `['3']` and the query `move=7`. */
export interface Route {
  place: string;
  path: string[];
  query: URLSearchParams;
}

export interface PageProps {
  route: Route;
}

const watchers = new Set<(route: Route) => void>();

function read(hash: string): Route {
  const [, address = '', query = ''] = /^#?([^?]*)\??(.*)$/.exec(hash) ?? [];
  const [place = 'play', ...path] = address.split('/').filter((part) => part !== '');
  return { place, path, query: new URLSearchParams(query) };
}

function tellWatchers(): void {
  const route = read(location.hash);
  for (const watcher of watchers) watcher(route);
}

export function startRouter(): void {
  // Each entry of the history notes the one before it, which `goUp` needs to know.
  if (history.state === null) history.replaceState({}, '');
  addEventListener('hashchange', (event) => {
    if (history.state === null) history.replaceState({ from: new URL(event.oldURL).hash }, '');
    tellWatchers();
  });
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => read(location.hash));
  useLayoutEffect(() => {
    watchers.add(setRoute);
    return () => void watchers.delete(setRoute);
  }, []);
  return route;
}

/** Opens another screen. Back returns to this one. */
export function go(hash: string): void {
  location.hash = hash;
}

/** Changes this screen's address, for a filter or the next puzzle. Back does not stop at it. */
export function replace(hash: string): void {
  history.replaceState(history.state, '', hash);
  tellWatchers();
}

/** Leaves for the screen above: by Back if we came from there, so that it is as it was left. */
export function goUp(parent: string): void {
  const screen = (hash: string): string => [read(hash).place, ...read(hash).path].join('/');
  const from: unknown = history.state?.from;
  if (typeof from === 'string' && screen(from) === screen(parent)) history.back();
  else replace(parent);
}
