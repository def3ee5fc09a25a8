import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { Icon, type IconName } from './icon';

/** A screen has at most one `primary`. */
type Kind = 'primary' | 'plain' | 'quiet';

type Native = Omit<ComponentProps<'button'>, 'class' | 'icon' | 'ref'>;

interface Look {
  kind?: Kind;
  icon?: IconName;
}

/** With `aria-pressed` it is a switch. */
export function Button({ kind = 'plain', icon, children, ...native }: Look & Native): VNode {
  return (
    <button type="button" class={`button ${kind}`} {...native}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface IconProps extends Look {
  icon: IconName;
  label: string;
}

export function IconButton({ kind = 'quiet', icon, label, ...native }: IconProps & Native): VNode {
  return (
    <button
      type="button"
      class={`button square ${kind}`}
      aria-label={label}
      title={label}
      {...native}
    >
      <Icon name={icon} />
    </button>
  );
}

interface LinkProps extends Look {
  href: string;
  children: ComponentChildren;
}

export function LinkButton({ kind = 'plain', icon, href, children }: LinkProps): VNode {
  return (
    <a class={`button ${kind}`} href={href}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
