// Input for the benchmarks, and its cost in processor time, from a trace.

export const AFTER_A_FRAME = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

/** The thread's milliseconds from the start of each such event's task to the next frame's end. */
export function liftsToFrames(events, type = 'pointerup'): number[] {
  events.sort((a, b) => a.ts - b.ts);
  const lifts = events.filter(({ args }) => args?.data?.type === type);
  const own = events.filter(({ pid, tid }) => pid === lifts[0].pid && tid === lifts[0].tid);
  const tasks = own.filter(({ name }) => name === 'ThreadControllerImpl::RunTask');
  const taskOf = (event) => tasks.findLast(({ ts }) => ts <= event.ts);
  // The task of an event at the very start may have begun before the trace did.
  const whole = lifts.filter(taskOf);
  if (whole.length < lifts.length - 2) throw new Error(`${whole.length} of ${lifts.length} traced`);
  return whole.map((lift) => {
    const frame = taskOf(own.find(({ name, ts }) => name === 'FireAnimationFrame' && ts > lift.ts));
    return (frame.tts + frame.tdur - taskOf(lift).tts) / 1000;
  });
}

export function touch(session, isDown: boolean, point, timestamp: number) {
  const [type, touchPoints] = isDown ? ['touchStart', [point]] : ['touchEnd', []];
  return session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
}

export function click(session, isDown: boolean, point) {
  const type = isDown ? 'mousePressed' : 'mouseReleased';
  return session.send('Input.dispatchMouseEvent', {
    type,
    ...point,
    button: 'left',
    clickCount: 1,
  });
}
