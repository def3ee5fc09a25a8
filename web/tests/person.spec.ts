// `MINUTES=240 SEED=2` gives a long run. The minutes are on the page's clock.

import { expect, test } from './fixtures';
import { Person } from './person';
import { seedTheDeals } from './player';

const MINUTES = Number(process.env.MINUTES ?? 12);
const SEED = Number(process.env.SEED ?? 1);
const ERRANDS =
  'reload changeTabs train closeTheTab takeABreak changeTheTheme analyse askTheCoach checkTheCount';

test.use({ viewport: { width: 900, height: 600 }, reducedMotion: 'reduce' });

test('a person plays on and on, and the count is always theirs', async ({ context }) => {
  test.setTimeout(MINUTES * 30_000);
  await seedTheDeals(context, SEED);
  await context.clock.install();
  const person = new Person(context, SEED);
  await person.openTab();
  const done = {};
  // Each errand comes once, in turn, before chance chooses.
  const errands = ERRANDS.split(' ');
  let moves = 0;
  while (person.pageMs < MINUTES * 60_000) {
    await person.move();
    moves++;
    if (person.game.moves.length === 0) continue;
    const whim = person.dice.uniform();
    if (whim < 0.12) {
      const errand = errands.find((name) => !done[name]) ?? person.dice.oneOf(errands);
      await person.leaveFor(person[errand]);
      done[errand] = (done[errand] ?? 0) + 1;
    } else if (whim < 0.14) await person.askForHelp();
    else if (whim < 0.15) await person.giveUp();
  }
  await person.checkTheCount();
  const wins = person.games.filter(({ outcome }) => outcome === 'won').length;
  console.log(`${moves} moves, ${person.games.length} games, ${wins} won.`, JSON.stringify(done));
  expect(Object.keys(done)).toEqual(errands);
  expect(person.games.length).toBeGreaterThan(1);
});
