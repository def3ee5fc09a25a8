import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { chooseTheme, chosenTheme, THEMES } from '../shell/theme';
import { ChoiceRow } from '../ui/choice-row';
import { Page } from '../ui/page';

export default function Settings(): VNode {
  const [theme, setTheme] = useState(chosenTheme);
  return (
    <Page title="Settings">
      <div class="card">
        <ChoiceRow
          label="Theme"
          choices={THEMES}
          value={theme}
          onChange={(choice) => {
            chooseTheme(choice);
            setTheme(choice);
          }}
        />
      </div>
    </Page>
  );
}
