import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { hasMap } from '../board/camera';
import { goUp } from '../shell/router';
import { IconButton } from './button';

interface PageProps {
  title: string;
  /** The address of the screen above, which gives this one a Back button. */
  parent?: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A screen of text and lists, which scrolls. */
export function Page({ title, parent, actions, children }: PageProps): VNode {
  const heading = useHeadingFocus();
  return (
    <div class="page">
      <header>
        {parent && <BackButton parent={parent} />}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function BackButton({ parent }: { parent: string }): VNode {
  return <IconButton icon="back" label="Back" onClick={() => goUp(parent)} />;
}

interface BoardScreenProps {
  /** The heading that a screen reader hears. */
  title: string;
  /** The board's size in cells. With the window's size, it alone decides the layout. */
  size: { width: number; height: number };
  /** One row of counters and buttons. A `<span class="spacer" />` parts it. */
  tools?: ComponentChildren;
  board: ComponentChildren;
  /** The text beside or below the board. If it is long, it scrolls. */
  children?: ComponentChildren;
  /** The buttons under the text, which always show. */
  actions?: ComponentChildren;
}

/** A board that has a map is seldom seen whole, so its view takes what there is. */
const ALL_THE_ROOM = {
  '--columns': 48,
  '--rows': 34,
  '--upright-ratio': 3,
  '--view-buttons': '0px',
  '--edge': '0px',
};

/** A screen whose largest thing is the board. Nothing that it says ever moves the board. */
export function BoardScreen(props: BoardScreenProps): VNode {
  const { title, size, tools, board, children, actions } = props;
  const heading = useHeadingFocus();
  // On an upright phone a large board is turned, reaches the edges, and has buttons for its view.
  const isLarge = Math.max(size.width, size.height) > 13;
  const fitted = {
    '--columns': size.width,
    '--rows': size.height,
    '--upright-ratio': Math.max(size.height / size.width, isLarge ? size.width / size.height : 0),
    '--view-buttons': isLarge ? '44px' : '0px',
    '--edge': isLarge ? '0px' : '8px',
  };
  return (
    <div class="board-screen" style={hasMap(size) ? ALL_THE_ROOM : fitted}>
      <h1 ref={heading} class="unseen" tabIndex={-1}>
        {title}
      </h1>
      <div class="tools">{tools}</div>
      <div class="stage">{board}</div>
      <div class="panel">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
        <section class="words" aria-label="Notes" tabIndex={0}>
          {children}
        </section>
        {actions && <div class="actions">{actions}</div>}
      </div>
    </div>
  );
}

/** The link that led here may be gone, and the focus with it. It then goes to the new heading. */
function useHeadingFocus(): { current: HTMLHeadingElement | null } {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const cameByLink = history.state?.from !== undefined;
    if (cameByLink && document.activeElement === document.body) heading.current?.focus();
  }, []);
  return heading;
}
