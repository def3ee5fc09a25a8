import type { VNode } from 'preact';

/** The puzzles solved in a row, as dots. */
export function Run({ run, goal }: { run: number; goal: number }): VNode {
  return (
    <span class="run" role="img" aria-label={`${run} of ${goal} in a row`}>
      {Array.from({ length: goal }, (_, place) => (
        <i key={place} class={place < run ? 'done' : undefined} />
      ))}
    </span>
  );
}
