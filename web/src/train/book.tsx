import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Still } from '../board/still';
import { game } from '../game';
import { nameOfCell } from '../game/board';
import { withWholeSums } from '../game/words';
import { Page } from '../ui/page';
import type { Picture } from '../wasm/mines_web_game';

/** Every technique at a glance. It opens at the one that a hint has named. */
export function Book({ named }: { named: string | undefined }): VNode {
  const [{ patterns }] = useState(() => game.patterns());
  useEffect(() => {
    const entry = document.querySelector<HTMLElement>('.pattern[aria-current]');
    entry?.scrollIntoView({ block: 'center' });
    entry?.focus({ preventScroll: true });
  }, []);
  return (
    <Page title="Patterns" parent={(named && history.state?.from) ?? '#/train'}>
      <small>A tick is safe, and a diamond is a mine. Cells with one letter are a group.</small>
      {patterns.map(({ name, title, sentence, picture }) => (
        <section
          key={name}
          class="card pattern"
          aria-current={name === named || undefined}
          tabIndex={-1}
        >
          <div class="heading">
            <h2>{title}</h2>
            <a href={`#/train/${name}`} aria-label={`Lesson: ${title}`}>
              Lesson
            </a>
          </div>
          <Still picture={picture} label={describe(picture)} />
          <p>{withWholeSums(sentence)}</p>
        </section>
      ))}
    </Page>
  );
}

function describe(picture: Picture): string {
  const length = picture.width * picture.height;
  return Array.from({ length }, (_, index) => nameOfCell(picture, index)).join('. ');
}
