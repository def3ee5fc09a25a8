// The sketch as state of the page. The address follows it, and opens another.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { Route } from '../shell/router';
import type { Sketch, SketchView } from '../wasm/mines_web_library';

/** `change` gives what is wrong, if it could not be made. */
export type Edit = (change: (sketch: Sketch) => unknown) => string | undefined;

export interface Sketching {
  view: SketchView;
  /** Of the last edit or link. */
  problem: string | undefined;
  edit: Edit;
}

export function useSketch(sketch: Sketch, route: Route): Sketching {
  function made(change: (sketch: Sketch) => unknown): Omit<Sketching, 'edit'> {
    const outcome = change(sketch);
    const [view, problem] = [sketch.view(), typeof outcome === 'string' ? outcome : undefined];
    // A bad link stays in the address, where it can be mended.
    if (problem === undefined && (!view.is_blank || view.can_undo)) setAddress(view.link);
    return { view, problem };
  }
  const openLink = (): string | undefined =>
    String(route.query) === '' ? undefined : sketch.open(`#/analyse?${route.query}`);

  const [state, setState] = useState(() => ({ route, ...made(openLink) }));
  useLayoutEffect(() => {
    if (route !== state.route) setState({ route, ...made(openLink) });
  }, [route]);

  const edit: Edit = (change) => {
    const next = made(change);
    setState({ route, ...next });
    setAddress(next.view.link);
    return next.problem;
  };
  return { view: state.view, problem: state.problem, edit };
}

function setAddress(link: string): void {
  try {
    if (location.hash !== link) history.replaceState(history.state, '', link);
  } catch {
    // Safari refuses more than about three a second. The next edit catches up.
  }
}
