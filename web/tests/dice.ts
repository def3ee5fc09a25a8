/** Seeded chance, for the simulated players. */
export function dice(seed: number) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const normal = (spread: number) =>
    spread * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return {
    uniform,
    normal,
    around: (median: number, spread: number) => median * Math.exp(normal(spread)),
    oneOf: (items) => items[Math.floor(uniform() * items.length)],
  };
}
