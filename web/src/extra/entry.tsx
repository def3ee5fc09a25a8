import type { VNode } from 'preact';

/** The rows of the two lessons that have no puzzles. */
export function ExtraLessons(): VNode {
  return (
    <ul class="rows">
      <li>
        <a href="#/train/fewer-clicks">
          Fewer clicks <small class="end">When a flag pays</small>
        </a>
      </li>
      <li>
        <a href="#/train/choosing-a-guess">
          Choosing a guess <small class="end">Beyond the odds</small>
        </a>
      </li>
    </ul>
  );
}
