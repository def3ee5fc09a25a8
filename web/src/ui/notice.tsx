import type { ComponentChildren, VNode } from 'preact';
import { IconButton } from './button';
import { Icon } from './icon';

interface Props {
  /** A `problem` is read out at once by a screen reader. */
  kind?: 'info' | 'problem';
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** One line that sits in the page's flow, and covers nothing. */
export function Notice({ kind = 'info', onDismiss, children }: Props): VNode {
  return (
    <div class={`notice ${kind}`} role={kind === 'problem' ? 'alert' : 'status'}>
      <Icon name={kind === 'problem' ? 'warning' : 'info'} />
      <span>{children}</span>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
