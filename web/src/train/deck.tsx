// The player's own mistakes, and whose imported replays feed them.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { reviewLink } from '../library/open';
import { trainer } from '../library/training';
import { Fault } from '../shell/fault';
import { go } from '../shell/router';
import { StorageNotice } from '../storage';
import { Button, LinkButton } from '../ui/button';
import { ChoiceRow } from '../ui/choice-row';
import { Menu } from '../ui/menu';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import type { CardView, Claim } from '../wasm/mines_web_library';
import { useAsked } from './asked';

const WHOSE = [
  { value: true, label: 'Yes' },
  { value: false, label: 'No' },
];

export function Deck(): VNode | null {
  const deck = useAsked(() => trainer.deck());
  const [dropped, setDropped] = useState<string>();
  if (!deck) return null;
  if (deck instanceof Error) return <Fault error={deck} />;
  const { text, cards, claims } = deck;
  const drop = (card: string): void => void trainer.drop(card).then(() => setDropped(card));
  return (
    <Page title="Your mistakes" parent="#/train">
      <StorageNotice />
      <section class="card snug">
        <p>{text}</p>
        {cards.length > 0 && (
          <small>
            Each card is a position where you went wrong. It comes back, turned or mirrored, until
            you know it.
          </small>
        )}
        {cards.some((card) => card.is_due) && (
          <LinkButton kind="primary" href="#/train/round">
            Train
          </LinkButton>
        )}
        {cards.length === 0 && (
          <LinkButton kind="primary" href="#/play">
            Play a game
          </LinkButton>
        )}
      </section>
      {claims.length > 0 && (
        <section class="card">
          <h2>Imported replays</h2>
          {claims.map((claim) => (
            <Whose key={claim.player} {...claim} />
          ))}
        </section>
      )}
      {cards.length > 0 && (
        <ul class="rows deck" aria-label="Cards">
          {cards.map((card) => (
            <Card key={card.card} {...card} onDrop={() => drop(card.card)} />
          ))}
        </ul>
      )}
      {dropped && (
        <div class="undo">
          <Dropped key={dropped} card={dropped} onGone={() => setDropped(undefined)} />
        </div>
      )}
    </Page>
  );
}

function Whose({ player, text, is_mine: isMine }: Claim): VNode {
  // The choice shows at once, and its cards follow.
  const [chosen, setChosen] = useState<boolean>();
  function choose(value: boolean | undefined): void {
    setChosen(value);
    void trainer.claim(player, value === true).finally(() => setChosen(undefined));
  }
  return <ChoiceRow label={text} choices={WHOSE} value={chosen ?? isMine} onChange={choose} />;
}

function Card({
  card,
  title,
  when,
  is_due: isDue,
  game,
  click,
  onDrop,
}: CardView & { onDrop: () => void }): VNode {
  return (
    <li>
      <a href={`#/train/card?key=${encodeURIComponent(card)}`}>
        {title}
        <small class={isDue ? 'end due' : 'end'}>{when}</small>
      </a>
      <Menu
        label={`More: ${title}`}
        items={[
          game !== undefined && {
            label: 'Review its game',
            icon: 'play',
            onSelect: () => go(reviewLink(game, click)),
          },
          { label: 'Drop this card', icon: 'close', onSelect: onDrop },
        ]}
      />
    </li>
  );
}

export function Dropped({ card, onGone }: { card: string; onGone: () => void }): VNode {
  return (
    <Notice onDismiss={onGone}>
      The card is dropped.{' '}
      <Button kind="quiet" onClick={() => void trainer.drop(card, false).then(onGone)}>
        Undo
      </Button>
    </Notice>
  );
}
