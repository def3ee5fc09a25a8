// Fingers and pens. A touch that could mean two things means the one that cannot lose.
// Nothing acts before the lift, so a touch that becomes a swipe or a pinch has made no move.

import { aim, closeZoom, indexAt, type Point, spotAt, zoomed } from './camera';
import { distance, INTERRUPT, pointOf, type State, send, setPress, steer } from './state';

const HOLD_MS = 250;
/** A finger that strays further is panning. */
const TAP_REACH = 10;
/** Once the flag shows, the finger has said what it wants, and may wander more. */
const HOLD_REACH = 18;
/** Nobody can aim at a smaller cell, so a touch there zooms in. */
const SMALLEST_TARGET = 14;
const VIBRATION_MS = 15;

/** A lone touch that may still become a move. */
interface Candidate {
  index: number;
  start: Point;
  since: number;
  timer: number;
}

/** How the fingers held the board when their number last changed. */
interface Grip {
  spot: Point;
  spread: number;
  zoom: number;
}

export function bindTouch(state: State, signal: AbortSignal): void {
  const { view } = state;
  const fingers = new Map<number, Point>();
  let candidate: Candidate | undefined;
  let grip: Grip | undefined;

  function giveUp(): void {
    if (!candidate) return;
    clearTimeout(candidate.timer);
    candidate = undefined;
    setPress(state, undefined);
  }

  function takeGrip(): void {
    const hand = handOf(fingers);
    const { camera } = state;
    grip = hand && { spot: spotAt(camera, hand.centre), spread: hand.spread, zoom: camera.zoom };
  }

  function down(event: PointerEvent): void {
    if (event.pointerType === 'mouse') return;
    // A pen would otherwise be a mouse as well.
    event.preventDefault();
    // The first finger proves that no other is down, even if a lift was never reported.
    if (event.isPrimary) fingers.clear();
    const start = pointOf(state, event);
    fingers.set(event.pointerId, start);
    takeGrip();
    const index = indexAt(state.camera, start);
    if (event.isPrimary && index !== undefined) {
      const timer = window.setTimeout(() => showHold(state, index), HOLD_MS);
      candidate = { index, start, since: event.timeStamp, timer };
      setPress(state, { kind: 'tap', index });
    }
    // The cell's element may leave the page during a pan.
    if (event.isTrusted) view.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    if (!fingers.has(event.pointerId)) return;
    const at = pointOf(state, event);
    fingers.set(event.pointerId, at);
    if (candidate && hasStrayed(candidate, at, event)) giveUp();
    const hand = handOf(fingers);
    if (candidate || !grip || !hand) return;
    const zoom = grip.spread > 0 ? (grip.zoom * hand.spread) / grip.spread : grip.zoom;
    steer(state, aim(state.camera, zoom, grip.spot, hand.centre));
  }

  function up(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId)) return;
    const lifted = candidate;
    giveUp();
    if (lifted && event.type === 'pointerup') act(state, lifted, event);
    takeGrip();
  }

  function interrupted(): void {
    giveUp();
    takeGrip();
  }

  // A second finger anywhere, on the board or off it.
  addEventListener('pointerdown', giveUp, { signal, capture: true });
  view.addEventListener('pointerdown', down, { signal });
  view.addEventListener('pointermove', move, { signal });
  view.addEventListener('pointerup', up, { signal });
  view.addEventListener('pointercancel', up, { signal });
  view.addEventListener(INTERRUPT, interrupted, { signal });
  // Safari's loupe and double-tap zoom heed no style, only this.
  view.addEventListener('touchstart', (event) => event.cancelable && event.preventDefault(), {
    signal,
    passive: false,
  });
  signal.addEventListener('abort', giveUp);
}

/** By the events' own stamps, since a busy page runs its timers late. */
function isHold({ since }: Candidate, event: Event): boolean {
  return event.timeStamp - since >= HOLD_MS;
}

function hasStrayed(candidate: Candidate, at: Point, event: Event): boolean {
  return distance(candidate.start, at) > (isHold(candidate, event) ? HOLD_REACH : TAP_REACH);
}

function showHold(state: State, index: number): void {
  setPress(state, { kind: 'flag', index });
  // Before the first tap, a browser refuses to vibrate and logs an error.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(VIBRATION_MS);
}

function act(state: State, candidate: Candidate, lift: PointerEvent): void {
  const { camera } = state;
  const { index, start } = candidate;
  const end = pointOf(state, lift);
  if (hasStrayed(candidate, end, lift)) return;
  if (camera.cell < SMALLEST_TARGET) steer(state, zoomed(camera, closeZoom(camera), start));
  else if (isHold(candidate, lift)) send(state, 'flag', index, lift);
  // A finger that rolled mostly into the next cell could mean either.
  else if (indexAt(camera, between(start, end)) === index) send(state, 'tap', index, lift);
}

function between(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function handOf(fingers: Map<number, Point>): { centre: Point; spread: number } | undefined {
  const [first, second] = fingers.values();
  if (!first) return undefined;
  return { centre: between(first, second ?? first), spread: distance(first, second ?? first) };
}
