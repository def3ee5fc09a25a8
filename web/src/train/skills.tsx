// The picture of the skills, and the page that has each one in full.

import type { VNode } from 'preact';
import { game } from '../game';
import { LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { SkillView, TrainOverview } from '../wasm/mines_web_library';

const percent = (level: number): string => `${level}%`;

/** Only the skills of which something can be told. */
export function SkillPicture({ skills, skills_text: text, reading }: TrainOverview): VNode {
  const told = skills.filter(({ level }) => level !== undefined);
  const untold = skills.length - told.length;
  return (
    <section class="card snug">
      <div class="heading">
        <h2>Skills</h2>
        <a href="#/train/skills">Choose one to practise</a>
      </div>
      {told.length > 0 && (
        <ul class="skills" aria-label="Skills">
          {told.map((skill) => (
            <li key={skill.lesson}>
              {skill.title}
              <Gauge skill={skill} />
              <small>{skill.word}</small>
            </li>
          ))}
        </ul>
      )}
      <small>
        {text}
        {told.some(({ before }) => before !== undefined) &&
          ' A notch marks where you stood a week ago.'}
        {told.length > 0 && untold > 0 && ` Too little to tell of the other ${untold}.`}
        {reading && ` ${reading}`}
      </small>
    </section>
  );
}

function Gauge({ skill }: { skill: SkillView }): VNode {
  const { level = 0, before } = skill;
  const since = before === undefined ? '' : `, from ${percent(before)} a week ago`;
  return (
    <span class="gauge" role="img" aria-label={percent(level) + since}>
      <i style={{ width: percent(level) }} />
      {before !== undefined && <b style={{ left: percent(before) }} />}
    </span>
  );
}

export function Skills({ skills, weakest }: TrainOverview): VNode {
  const { lessons } = game.course();
  return (
    <Page title="Skills" parent="#/train">
      <small>
        Your puzzles and games feed each skill, and it fades with time.
        {skills.some(({ level }) => level !== undefined) &&
          ' The columns show its last eight weeks.'}
      </small>
      <div class="skill-cards">
        {skills.map(({ lesson, title, word, level, text, history }, place) => (
          <section key={lesson} class="card snug" aria-label={title}>
            <div class="heading">
              <div>
                <h2>{title}</h2>
                <small>{word}</small>
              </div>
              <Weeks history={history} />
            </div>
            <p>{level === undefined ? lessons[place]?.idea : text}</p>
            <div class="actions">
              <LinkButton href={`#/train/${lesson}`}>Lesson</LinkButton>
              <LinkButton href={`#/train/timed/${lesson}`}>Timed</LinkButton>
              <LinkButton
                kind={lesson === weakest ? 'primary' : 'plain'}
                href={`#/train/practise/${lesson}`}
              >
                Practise
              </LinkButton>
            </div>
          </section>
        ))}
      </div>
    </Page>
  );
}

function Weeks({ history }: Pick<SkillView, 'history'>): VNode | null {
  const levels = history.map((level) => level ?? undefined);
  if (levels.every((level) => level === undefined)) return null;
  const told = levels.map((level) => (level === undefined ? 'unknown' : percent(level)));
  return (
    <span class="weeks" role="img" aria-label={`Week by week: ${told.join(', ')}`}>
      {levels.map((level, week) => (
        <span key={week}>{level !== undefined && <i style={{ height: percent(level) }} />}</span>
      ))}
    </span>
  );
}
