import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Notice } from '../ui/notice';

interface Props {
  /** What follows the `?` of a link to play. */
  query?: string;
  /** Any other link, from its `#` on. */
  hash?: string;
  onDismiss: () => void;
}

/** Copies a board's link, and shows it in case the clipboard is refused. */
export function SharedLink({ query, hash, onDismiss }: Props): VNode {
  const link = new URL(hash ?? `#/play?${query}`, location.href).href;
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    navigator.clipboard?.writeText(link).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }, [link]);
  return (
    <Notice onDismiss={onDismiss}>
      <label class="link-box">
        {isCopied ? 'Link copied' : 'Copy this link'}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
    </Notice>
  );
}
