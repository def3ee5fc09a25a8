import type { VNode } from 'preact';

/** Strokes on a grid of 24. */
const PATHS = {
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  up: 'M5 15l7-7 7 7',
  down: 'M5 9l7 7 7-7',
  first: 'M6 5v14M18 5l-7 7 7 7',
  last: 'M18 5v14M6 5l7 7-7 7',
  close: 'M6 6l12 12M18 6L6 18',
  tick: 'M5 12.5l5 5 9-11',
  more: 'M12 4.5v1M12 11.5v1M12 18.5v1',
  play: 'M8 5v14l11-7z',
  pause: 'M8.5 5v14M15.5 5v14',
  again: 'M19.5 13a7.6 7.6 0 1 1-2.3-6.4L20 9M20 4v5h-5',
  undo: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3',
  analyse: 'M9 3h6M10 3v6L4.5 19a1.4 1.4 0 0 0 1.2 2h12.6a1.4 1.4 0 0 0 1.2-2L14 9V3M7.5 15h9',
  grid: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  target: 'M12 3a9 9 0 1 0 .01 0zM12 7.5a4.5 4.5 0 1 0 .01 0zM12 12h.01',
  chart: 'M5 20v-6M12 20V4M19 20V9',
  sliders:
    'M4 7h9M18 7h2M4 17h2M11 17h9M15.5 4.5a2.5 2.5 0 1 0 .01 0zM8.5 14.5a2.5 2.5 0 1 0 .01 0z',
  mine: 'M12 2.5v19M2.5 12h19M5.5 5.5l13 13M18.5 5.5l-13 13M12 6.5a5.5 5.5 0 1 0 .01 0zM12 8.3a3.7 3.7 0 1 0 .01 0zM12 10a2 2 0 1 0 .01 0z',
  flag: 'M7 21V3l12 5-12 5M4 21h7',
  dig: 'M16 3l5 5M18.5 5.5L10 14M7.5 10.5l6 6-2.5 2.5c-2 2-5 2-7.5 1.5C3 18 3 15 5 13z',
  pencil: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  clock: 'M12 3a9 9 0 1 0 .01 0zM12 7v5l3 2',
  hint: 'M10 21h4M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8z',
  odds: 'M18 5L6 19M7 4.5a2.5 2.5 0 1 0 .01 0zM17 14.5a2.5 2.5 0 1 0 .01 0z',
  info: 'M12 3a9 9 0 1 0 .01 0zM12 11v5.5M12 7.5h.01',
  warning: 'M12 4l9.5 16h-19zM12 10v4M12 17h.01',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8',
  download: 'M12 3v12M7 10l5 5 5-5M5 20h14',
  upload: 'M12 15V3M7 8l5-5 5 5M5 20h14',
  zoomIn: 'M10.5 3.5a7 7 0 1 0 .01 0zM16 16l5 5M7.5 10.5h6M10.5 7.5v6',
  zoomOut: 'M10.5 3.5a7 7 0 1 0 .01 0zM16 16l5 5M7.5 10.5h6',
};

export type IconName = keyof typeof PATHS;

/** It says nothing to a screen reader, so the text or label beside it must. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
