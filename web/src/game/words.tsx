import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useKeys } from '../shell/keys';
import { go } from '../shell/router';
import { announce } from '../ui/announce';
import { Notice } from '../ui/notice';
import type { Screen } from '../wasm/mines_web_game';
import { act } from '.';
import './game.css';

/** What a screen says. All but a quiet tip is read out. */
export function Words({ screen }: { screen: Screen }): VNode {
  const { title, mood, text, spoken, notice, lesson } = screen;
  const said = [notice, mood === 'quiet' ? '' : spoken].join(' ').trim();
  useEffect(() => {
    if (said) announce(said);
  }, [said]);
  useKeys({ l: lesson !== '' && (() => go(`#/train/${lesson}`)) });
  return (
    <>
      {notice && <Notice onDismiss={() => act((game) => game.dismissNotice())}>{notice}</Notice>}
      {title && (
        <div class="heading">
          <h2 class={mood}>{title}</h2>
          {lesson && <a href={`#/train/patterns/${lesson}`}>Pattern: {screen.technique}</a>}
        </div>
      )}
      {text.split('\n\n').map(
        (paragraph) =>
          paragraph && (
            <p key={paragraph} class={mood === 'quiet' ? 'muted' : undefined}>
              {withWholeSums(paragraph.replaceAll('\n', ' · '))}
            </p>
          ),
      )}
    </>
  );
}

/** No line ends in the middle of a sum. */
export function withWholeSums(text: string): string {
  return text.replace(/ ([-+=]) /g, (_, sign) => `\u00a0${sign === '-' ? '−' : sign}\u00a0`);
}
