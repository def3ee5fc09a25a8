// The ways to edit that the board itself does not have: typing, dragging, pasting and Ctrl+Z.

import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Point } from '../board/camera';
import { indexOfElement } from '../board/grid';
import { distance, INTERRUPT } from '../board/state';
import { useKeys } from '../shell/keys';
import { isForAnotherPlace } from '../wasm/mines_web_library';
import { ASK, type Brush, DIGITS } from './brushes';
import type { Edit } from './use-sketch';

/** Calls with the same `stroke` are undone as one, and never take a sign off. */
export type Apply = (brush: Brush, index: number, stroke?: number) => void;

const KEYS: [key: string, brush: Brush][] = [
  ...DIGITS.map((digit): [string, Brush] => [digit, digit]),
  ['.', '.'],
  ['delete', '.'],
  ['backspace', '.'],
  ['m', '*'],
  ['*', '*'],
  ['a', ASK],
];
/** A click that slips less than this is still one click. */
const CLICK_REACH = 10;
const TEXT_FIELD = 'textarea, input[type=number]';

let strokes = 0;

function useListener<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(name, listener, true);
    return () => removeEventListener(name, listener, true);
  });
}

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches(TEXT_FIELD);
}

/** A key writes on the cell that has the focus. */
export function useTyping(apply: Apply): void {
  const write = (brush: Brush) => (event: KeyboardEvent) => {
    const index = indexOfElement(event.target);
    if (index !== undefined) apply(brush, index, ++strokes);
  };
  useKeys(Object.fromEntries(KEYS.map(([key, brush]) => [key, write(brush)])));
}

/** A mouse paints each cell that it is dragged over, unless the drag is needed to pan. */
export function useStrokes(brush: Brush, apply: Apply): void {
  const drag = useRef<{ view: Element; last: Point; stroke?: number } | null>(null);
  useListener('mousedown', (event) => {
    const view = (event.target as Element).closest?.('.board-view[data-more=""]');
    const isPlain = event.buttons === 1 && !event.ctrlKey && !event.metaKey;
    const last = { x: event.clientX, y: event.clientY };
    drag.current = view && isPlain && brush !== ASK ? { view, last } : null;
  });
  useListener('mousemove', (event) => {
    if (event.buttons !== 1) drag.current = null;
    if (!drag.current) return;
    const { view, last } = drag.current;
    const at = { x: event.clientX, y: event.clientY };
    if (drag.current.stroke === undefined) {
      if (distance(last, at) <= CLICK_REACH) return;
      // The release must not be a click as well.
      view.dispatchEvent(new Event(INTERRUPT));
    }
    const stroke = drag.current.stroke ?? ++strokes;
    drag.current = { view, last: at, stroke };
    for (const index of cellsBetween(last, at)) apply(brush, index, stroke);
  });
}

/** A quick mouse passes several cells between two events. */
function cellsBetween(from: Point, to: Point): Set<number> {
  const steps = Math.max(1, Math.ceil(distance(from, to) / CLICK_REACH));
  const indices = Array.from({ length: steps + 1 }, (_, step) => {
    const along = (start: number, end: number): number => start + ((end - start) * step) / steps;
    return indexOfElement(document.elementFromPoint(along(from.x, to.x), along(from.y, to.y)));
  });
  return new Set(indices.filter((index) => index !== undefined));
}

export function useUndoKeys(edit: Edit): void {
  useListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping(event)) return;
    event.preventDefault();
    edit((sketch) => (key === 'y' || event.shiftKey ? sketch.redo() : sketch.undo()));
  });
}

/** Text that is no position gets its answer here, and not in Games. */
export function usePasting(open: (text: string) => void): void {
  useListener('paste', (event) => {
    const text = event.clipboardData?.getData('text').trim();
    const hasFiles = (event.clipboardData?.files.length ?? 0) > 0;
    if (!text || hasFiles || isTyping(event) || isForAnotherPlace(text)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    open(text);
  });
}
