// The one board, for play, lessons and review. Preact makes its box and never redraws it.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../ui/button';
import type { IconName } from '../ui/icon';
import type { Picture } from '../wasm/mines_web_game';
import { ZOOM_STEP } from './keyboard';
import { type MountedBoard, mountBoard } from './mount';
import type { Owner } from './state';
import './board.css';

export type { MountedBoard } from './mount';
export type { Move } from './state';

interface Props extends Owner {
  /** A change must come as a new object. */
  picture: Picture;
  /** Is given the mounted board, for its `focus`. */
  handle?: { current: MountedBoard | null };
}

const PAN_SHARE = 0.5;
const PANS: [side: string, icon: IconName, right: number, down: number][] = [
  ['left', 'back', -PAN_SHARE, 0],
  ['up', 'up', 0, -PAN_SHARE],
  ['down', 'down', 0, PAN_SHARE],
  ['right', 'next', PAN_SHARE, 0],
];

/** It fills the nearest positioned element, such as the stage of a `BoardScreen`. */
export function Board(props: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<HTMLDivElement>(null);
  const map = useRef<HTMLDivElement>(null);
  const own = useRef<MountedBoard | null>(null);
  const board = props.handle ?? own;
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!host.current || !view.current || !map.current) return undefined;
    const mounted = mountBoard(host.current, view.current, map.current, latest.current.picture, {
      nameOf: (index) => latest.current.nameOf(index),
      onMove: (move) => latest.current.onMove?.(move),
      onPoint: (...point) => latest.current.onPoint?.(...point),
    });
    board.current = mounted;
    return mounted.remove;
  }, [board]);
  useLayoutEffect(() => board.current?.show(props.picture), [board, props.picture]);

  // The keyboard has keys for all of these buttons, so the board stays one tab stop.
  return (
    <div ref={host} class="board">
      <div ref={view} class="board-view" />
      <div class="board-buttons">
        <div ref={map} class="board-map" aria-hidden="true" />
        <IconButton
          icon="zoomOut"
          label="Zoom out"
          tabIndex={-1}
          onClick={() => board.current?.zoom(1 / ZOOM_STEP)}
        />
        {PANS.map(([side, icon, right, down]) => (
          <IconButton
            key={side}
            icon={icon}
            label={`Look ${side}`}
            data-side={side}
            tabIndex={-1}
            onClick={() => board.current?.pan(right, down)}
          />
        ))}
        <IconButton
          icon="zoomIn"
          label="Zoom in"
          tabIndex={-1}
          onClick={() => board.current?.zoom(ZOOM_STEP)}
        />
      </div>
    </div>
  );
}
