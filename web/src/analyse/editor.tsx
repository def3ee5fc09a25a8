import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Board, type MountedBoard, type Move } from '../board/board';
import { game, useGame } from '../game';
import { nameOfCell } from '../game/board';
import { Actions, type Run, useButtonKeys } from '../game/buttons';
import { type Proof, turned } from '../game/proof';
import { SharedLink } from '../game/share';
import { Words } from '../game/words';
import { useKeys } from '../shell/keys';
import { go, type PageProps } from '../shell/router';
import { StorageNotice } from '../storage';
import { IconButton } from '../ui/button';
import { Menu } from '../ui/menu';
import { Notice } from '../ui/notice';
import { BoardScreen } from '../ui/page';
import { Command } from '../wasm/mines_web_game';
import type { Sketch } from '../wasm/mines_web_library';
import { askWhy, useCountedAsHelp, useStudy } from './asking';
import { ASK, type Brush, Brushes } from './brushes';
import { SizeForm, TextForm, Total } from './forms';
import { type Apply, usePasting, useStrokes, useTyping, useUndoKeys } from './input';
import { useSketch } from './use-sketch';

/** What is going on beside painting. It belongs to one position, and ends with it. */
interface Aside {
  link?: string;
  /** The index of the cell that was asked about. */
  asked?: number;
  proof?: Proof;
  form?: 'size' | 'text';
  isShared?: boolean;
}

export function Editor({ sketch, route }: PageProps & { sketch: Sketch }): VNode {
  const { view, problem, edit } = useSketch(sketch, route);
  // A position that arrives whole is there to be asked about, and a stray tap must not spoil it.
  const [brush, setBrush] = useState<Brush>(ASK);
  useLayoutEffect(() => setBrush(view.is_blank ? '1' : ASK), [route]);
  const [lastAside, setLastAside] = useState<Aside>({});
  const { asked, proof, form, isShared } = lastAside.link === view.link ? lastAside : ({} as Aside);
  const setAside = (aside: Aside): void => setLastAside({ ...aside, link: view.link });
  const countedAsHelp = useCountedAsHelp(view);
  const { study, isFresh } = useStudy(view, asked);
  const screen = proof?.screens[proof.place] ?? study.screen;
  const handle = useRef<MountedBoard>(null);
  /** The position that the player's own hand last made or pointed at. */
  const touched = useRef<string>(null);
  const picture = useMemo(() => {
    // The board must not move under the brush, except to show what is to blame.
    const staysPut = touched.current === view.link && !proof && screen.mood !== 'bad';
    return staysPut ? { ...screen.picture, reveal: [] } : screen.picture;
  }, [screen]);

  const apply: Apply = (brush, index, stroke) => {
    if (proof) return;
    const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
    if (brush === ASK) setAside({ asked: index === asked ? undefined : index });
    else edit(() => sketch.paint(x, y, brush, stroke));
    touched.current = sketch.link();
  };
  const onMove = ({ kind, x, y }: Move): void =>
    apply(kind === 'flag' ? 'F' : brush, y * picture.width + x);

  function open(text: string): boolean {
    const isOpen = edit(() => sketch.open(text)) === undefined;
    if (isOpen) setBrush(ASK);
    return isOpen;
  }

  function closeForm(): void {
    edit(() => {});
    setAside({});
    handle.current?.focus();
  }

  const run: Run = (command) => {
    if (command === Command.Example) {
      edit(() => sketch.example());
      setBrush(ASK);
    } else if (proof) {
      setAside({ asked, proof: turned(proof, command) });
    } else if (isFresh && command === Command.MendTotal) {
      edit(() => sketch.setTotal(study.fitting_total ?? view.mines));
    } else if (isFresh) {
      void askWhy(view, asked).then((steps) => {
        if (steps?.screens[0]) setAside({ asked, proof: { screens: steps.screens, place: 0 } });
      });
    }
  };
  const undo = (): void => void edit(() => sketch.undo());
  useButtonKeys({ screen, run });
  useKeys({ u: undo, escape: !proof && (() => setAside({})) });
  useTyping(apply);
  useStrokes(brush, apply);
  useUndoKeys(edit);
  usePasting(open);

  const [sizes] = useState(() => game.ladder().rungs);
  const ownGame = useGame(() => (game.isUnderWay() ? game.analyseGame() : undefined));
  const tools = (
    <>
      <Menu
        label="Size"
        text={view.shape}
        items={[
          ...sizes.map(({ name, detail, measures }) => ({
            label: name,
            detail,
            onSelect: () => edit(() => sketch.resize(...measures)),
          })),
          { label: 'Another size', onSelect: () => setAside({ form: 'size' }) },
        ]}
      />
      <Total
        view={view}
        isLit={screen.counted !== undefined && !proof}
        onChange={(mines) => edit(() => sketch.setTotal(mines))}
      />
      <span class="spacer" />
      <IconButton icon="undo" label="Undo" disabled={!view.can_undo} onClick={undo} />
      <IconButton
        icon="redo"
        label="Redo"
        disabled={!view.can_redo}
        onClick={() => edit(() => sketch.redo())}
      />
      <Menu
        items={[
          { label: 'Paste or copy as text', onSelect: () => setAside({ form: 'text' }) },
          !view.is_blank && { label: 'Share a link', onSelect: () => setAside({ isShared: true }) },
          ownGame !== undefined && {
            label: 'Open your game',
            detail: 'Counts as help',
            onSelect: () => go(ownGame),
          },
          !view.is_blank && {
            label: 'Clear the board',
            onSelect(): void {
              edit(() => sketch.clear());
              setBrush('1');
            },
          },
        ]}
      />
    </>
  );
  const actions = (
    <>
      {!proof && <Brushes brush={brush} onChange={setBrush} />}
      <Actions screen={screen} run={run} />
    </>
  );
  const nameOf = (index: number): string => nameOfCell(picture, index);
  return (
    <BoardScreen
      title="Analyse"
      size={picture}
      tools={tools}
      board={<Board picture={picture} nameOf={nameOf} onMove={onMove} handle={handle} />}
      actions={!form && actions}
    >
      <StorageNotice />
      {problem && (
        <Notice kind="problem" onDismiss={() => edit(() => {})}>
          {problem}
        </Notice>
      )}
      {view.notice && !form && !proof && <Notice>{view.notice}</Notice>}
      {isShared && <SharedLink hash={view.link} onDismiss={() => setAside({})} />}
      {form === 'size' && (
        <SizeForm
          view={view}
          onCancel={closeForm}
          onSubmit={(field) => {
            const typed = (name: string): number => Number(field(name) || Number.NaN);
            const resize = (): unknown =>
              sketch.resize(typed('Width'), typed('Height'), typed('Mines'));
            if (edit(resize) === undefined) closeForm();
          }}
        />
      )}
      {form === 'text' && (
        <TextForm
          view={view}
          onCancel={closeForm}
          onSubmit={(field) => open(field('text')) && closeForm()}
        />
      )}
      {!form && <Words screen={screen} />}
      {!form && !proof && brush === ASK && asked === undefined && screen.mood === 'plain' && (
        <p class="aside">With Ask, pick any cell for its own proof or its exact risk.</p>
      )}
      {!form && !proof && (countedAsHelp || (view.is_blank && game.isUnderWay())) && (
        <p class="aside">To analyse your unfinished game counts as help, so it sets no record.</p>
      )}
    </BoardScreen>
  );
}
