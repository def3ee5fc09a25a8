// The way from Games to the coach.

import type { VNode } from 'preact';
import './link.css';

export function CoachLink({ size }: { size: string }): VNode {
  return (
    <a class="card coach-link" href={size === 'all' ? '#/games/pace' : `#/games/pace?size=${size}`}>
      <b>Coach for speed</b>
      <small>See where your seconds and your clicks went</small>
    </a>
  );
}
