// What a review has found, each a way to its moment.

import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { ReviewScreen } from '../wasm/mines_web_game';
import type { FilmFacts, FilmPause, GameFigure } from '../wasm/mines_web_library';

type Finding = ReviewScreen['findings'][number];

interface FindingsProps {
  review: ReviewScreen;
  onVisit: (step: number) => void;
}

/** Findings of one kind in a row that share a line, unless they are mistakes. */
const LONG_RUN = 4;

/** A start by guessing would otherwise push all else out of view. */
function inRuns(findings: Finding[]): Finding[][] {
  const runs: Finding[][] = [];
  for (const finding of findings) {
    const run = runs.at(-1);
    if (run?.[0]?.name === finding.name && !finding.is_a_mistake) run.push(finding);
    else runs.push([finding]);
  }
  return runs.flatMap((run) => (run.length < LONG_RUN ? run.map((alone) => [alone]) : [run]));
}

export function Findings({ review, onVisit }: FindingsProps): VNode | null {
  if (review.findings.length === 0) return null;
  const firstOf = (name: string): number | undefined =>
    review.findings.find((it) => it.name === name)?.step;
  return (
    <ol class="rows findings" aria-label="Findings">
      {inRuns(review.findings).map((run) => {
        const [{ step, time, name, gloss, is_a_mistake: isAMistake }] = run as [Finding];
        const isCurrent = review.is_at_a_finding && run.some((it) => it.step === review.step);
        return (
          <li key={step}>
            <button
              type="button"
              aria-current={isCurrent ? 'step' : undefined}
              onClick={() => onVisit(step)}
            >
              <i class={isAMistake ? 'mistake' : undefined} />
              <span>
                {name}
                {run.length > 1 && ` ×${run.length}`}
                {gloss && step === firstOf(name) && <small class="gloss">{gloss}</small>}
              </span>
              <small class="end">{time}</small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

interface HesitationsProps {
  facts: FilmFacts;
  current?: FilmPause;
  onVisit: (pause: FilmPause) => void;
}

export function Hesitations({ facts, current, onVisit }: HesitationsProps): VNode | null {
  const id = useId();
  if (facts.hesitations.length === 0) return null;
  return (
    <div>
      <p class="aside">
        <b id={id}>Hesitations:</b> {facts.hesitation_meaning}
      </p>
      <ol class="rows findings" aria-labelledby={id}>
        {facts.hesitations.map((pause) => (
          <li key={pause.click}>
            <button
              type="button"
              aria-current={pause === current ? 'step' : undefined}
              onClick={() => onVisit(pause)}
            >
              <i class="slow" />
              {pause.technique}
              <small>{pause.lost}</small>
              <small class="end">{pause.time}</small>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The whole game's, folded away from a newcomer. */
export function SpeedFigures(props: { figures: GameFigure[]; isOpen: boolean }): VNode {
  return (
    <details class="aside speed-figures" open={props.isOpen}>
      <summary>Figures for speed players</summary>
      <dl>
        {props.figures.map(({ name, value, meaning }) => (
          <div key={name}>
            <dt>
              <b>{name}</b> {meaning}
            </dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
