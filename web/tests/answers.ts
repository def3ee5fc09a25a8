// Made-up answers to the trainer's puzzles, as lines of the log.

const LESSONS = ['all-safe', '1-1', '1-2', 'reduction', 'holes', 'triangles', 'counting'];
const MODES = ['round', 'rated', 'card', 'round', 'storm'];
/** As large as a card usually is. */
const ROWS = [...Array(11).fill('.'.repeat(12)), `${'.'.repeat(9)}111`];

/** They are half an hour apart. A fifth are of cards, each of which comes up five times. */
export function answers(count: number, from: number, name = 'answer') {
  return Array.from({ length: count }, (_, at) => {
    const mode = MODES[at % MODES.length];
    const card = `${name}${Math.floor(at / 500)}-${at % 100}`;
    return JSON.stringify({
      type: 'attempt',
      key: `${name}-${at}`,
      date: new Date(from + at * 1800_000).toISOString(),
      lesson: LESSONS[at % LESSONS.length],
      rows: ROWS,
      mines: 25,
      rating: 900 + ((at * 37) % 700),
      right: (at * at) % 11 < 6,
      helped: false,
      time_ms: 4000,
      drill: true,
      run: 0,
      mode,
      ...(mode === 'storm' && { score: at % 23 }),
      ...(mode === 'card' && { card, fault: 'mine', turn: Math.floor(at / 100) % 5 }),
    });
  });
}
