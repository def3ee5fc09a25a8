import type { VNode } from 'preact';
import { ExtraLessons } from '../extra/entry';
import { useGame } from '../game';
import { LinkButton } from '../ui/button';
import { Icon } from '../ui/icon';
import type { TrainOverview } from '../wasm/mines_web_library';
import { Run } from './run';

/** The lessons, for a player who would rather choose. */
export function Course({ overview }: { overview: TrainOverview | undefined }): VNode {
  const { lessons, next: unmastered, mastered, goal } = useGame((game) => game.course());
  const words = new Map(overview?.skills.map((skill) => [skill.lesson, skill.course_word]));
  const offered = lessons.findIndex(({ name }) => name === overview?.next_lesson);
  const next = offered < 0 ? unmastered : offered;
  const upNext = next === undefined ? undefined : lessons[next];
  return (
    <>
      <section class="card up-next">
        <div>
          <small>
            {upNext ? `Lesson ${(next ?? 0) + 1} of ${lessons.length}` : 'All mastered'}
          </small>
          <h2>{upNext?.title ?? 'Drill'}</h2>
        </div>
        <LinkButton href={`#/train/${upNext?.name ?? 'drill'}`}>
          {upNext && (upNext.run > 0 || words.get(upNext.name)) ? 'Continue' : 'Start'}
        </LinkButton>
        <small>
          {upNext?.idea ?? 'Puzzles from every lesson, mixed, with no word of which is which.'}
        </small>
      </section>
      <ul class="rows">
        <li>
          <a href="#/train/first-steps">
            First steps <small class="end">Dig, flag and chord</small>
          </a>
        </li>
        <li>
          <a href="#/train/patterns">
            Patterns <small class="end">Each as a picture</small>
          </a>
        </li>
      </ul>
      <ol class="rows">
        {lessons.map(({ name, title, run }, place) => (
          <li key={name}>
            <a href={`#/train/${name}`}>
              <small class="ordinal">{place + 1}</small>
              {title}
              <span class="end">
                {words.get(name) ? (
                  <small>{words.get(name)}</small>
                ) : run === goal ? (
                  <span class="mastered">
                    Mastered <Icon name="tick" />
                  </span>
                ) : (
                  <Run run={run} goal={goal} />
                )}
              </span>
            </a>
          </li>
        ))}
      </ol>
      {mastered > 0 && upNext ? (
        <LinkButton href="#/train/drill">Drill: a mix of the {mastered} mastered</LinkButton>
      ) : (
        upNext && <small>Five puzzles right in a row master a lesson, and add it to a drill.</small>
      )}
      <ExtraLessons />
    </>
  );
}
