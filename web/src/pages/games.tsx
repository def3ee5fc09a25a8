import type { VNode } from 'preact';
import { Page } from '../ui/page';

export default function Games(): VNode {
  return <Page title="Games" />;
}
