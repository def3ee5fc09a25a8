// The mouse. Rust turns its buttons into counted clicks, as it does for replays.

import { Button, Click, Mouse, Under } from '../wasm/mines_web_game';
import {
  aim,
  FINGER_CELL,
  hiddenSides,
  indexAt,
  type Point,
  panned,
  spotAt,
  turn,
  zoomed,
} from './camera';
import { distance, INTERRUPT, isOpen, pointOf, type State, send, setPress, steer } from './state';

/** On a board that goes on beyond the view, a longer drag pans. */
const CLICK_REACH = 10;
const LINE_PIXELS = 32;
/** A finger that rests on a trackpad or a touch mouse scrolls by less. */
const BRUSH_PIXELS = 20;
/** Each `Button` as a bit of `MouseEvent.buttons`. */
const BITS = { [Button.Left]: 1, [Button.ShiftLeft]: 1, [Button.Right]: 2, [Button.Middle]: 4 };

export function bindMouse(state: State, signal: AbortSignal): void {
  const { view } = state;
  const mouse = new Mouse();
  /** What each button that is down stands for. Ctrl may be let go before the button is. */
  const held = new Map<number, Button>();
  let drag: { start: Point; spot: Point; isPanning: boolean } | undefined;

  function cancel(): void {
    if (held.size === 0) return;
    held.clear();
    mouse.cancel();
    setPress(state, undefined);
  }

  function report(event: MouseEvent): void {
    const { x, y } = turn(state.camera, spotAt(state.camera, pointOf(state, event)));
    const buttons = [...held.values()].reduce((bits, button) => bits | BITS[button], 0);
    state.owner.onPoint?.(x, y, buttons, event.timeStamp);
  }

  /** Passes on the click that an event makes, and shows what letting go would do next. */
  function follow(event: MouseEvent, count: (under: Under) => Click | undefined): void {
    report(event);
    const index = indexAt(state.camera, pointOf(state, event));
    const under = underOf(state, index);
    const [click, next] = [count(under), mouse.held(under)];
    const isPressed = index !== undefined && next !== undefined;
    setPress(state, isPressed ? { kind: kindOf(next), index } : undefined);
    if (index === undefined || click === undefined) return;
    // A wasted flag is passed on to be counted, but only where it can change nothing.
    if (click !== Click.WastedFlag || under === Under.Open)
      send(state, kindOf(click), index, event);
  }

  function down(event: MouseEvent): void {
    const button = buttonOf(event);
    if (button === undefined) return;
    // The middle button would start the browser's own scrolling.
    if (button === Button.Middle) event.preventDefault();
    // Its last release was never reported.
    if (held.has(event.button)) cancel();
    const start = pointOf(state, event);
    const canPan =
      held.size === 0 && button !== Button.Right && hiddenSides(state.camera).length > 0;
    drag = canPan ? { start, spot: spotAt(state.camera, start), isPanning: false } : undefined;
    held.set(event.button, button);
    follow(event, (under) => mouse.press(button, under));
  }

  function move(event: MouseEvent): void {
    if (drag) {
      const at = pointOf(state, event);
      drag.isPanning ||= distance(drag.start, at) > CLICK_REACH;
      if (drag.isPanning) {
        cancel();
        steer(state, aim(state.camera, state.camera.zoom, drag.spot, at));
      }
    }
    if (held.size > 0) follow(event, () => undefined);
    else report(event);
  }

  function up(event: MouseEvent): void {
    drag = undefined;
    const button = held.get(event.button);
    held.delete(event.button);
    if (button !== undefined) follow(event, (under) => mouse.release(button, under));
    if (event.buttons === 0) cancel();
  }

  function stop(): void {
    drag = undefined;
    cancel();
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    if (held.size === 0 && !drag) turnWheel(state, event);
  }

  view.addEventListener('mousedown', down, { signal });
  addEventListener('mousemove', move, { signal });
  addEventListener('mouseup', up, { signal });
  view.addEventListener('wheel', wheel, { signal, passive: false });
  view.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  view.addEventListener(INTERRUPT, stop, { signal });
  signal.addEventListener('abort', () => mouse.free());
}

function buttonOf(event: MouseEvent): Button | undefined {
  if (event.button !== 0) return [Button.Middle, Button.Right][event.button - 1];
  if (event.ctrlKey || event.metaKey) return Button.Right;
  return event.shiftKey ? Button.ShiftLeft : Button.Left;
}

function underOf(state: State, index: number | undefined): Under {
  if (index === undefined) return Under.Nothing;
  return isOpen(state, index) ? Under.Open : Under.Covered;
}

function kindOf(click: Click): 'tap' | 'flag' | 'chord' {
  if (click === Click.Dig) return 'tap';
  return click === Click.Chord ? 'chord' : 'flag';
}

/** The wheel zooms at the pointer. Sideways, or with Shift, it pans. */
function turnWheel(state: State, event: WheelEvent): void {
  const { camera } = state;
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
  const [x, y] = [event.deltaX * unit, event.deltaY * unit];
  // A trackpad's pinch comes as the wheel with Ctrl, in small steps.
  const isSmall = Math.abs(y) < BRUSH_PIXELS;
  const isAtEase = camera.cell >= FINGER_CELL && hiddenSides(camera).length === 0;
  if (event.shiftKey || Math.abs(x) > Math.abs(y)) {
    steer(state, panned(camera, { x: -(x || y), y: 0 }));
  } else if (event.ctrlKey || !(isSmall && isAtEase)) {
    const rate = event.ctrlKey && isSmall ? 0.01 : 0.002;
    steer(state, zoomed(camera, camera.zoom * Math.exp(-y * rate), pointOf(state, event)));
  }
}
