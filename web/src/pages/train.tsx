import type { ComponentType, VNode } from 'preact';
import { DailyPage } from '../daily/page';
import { Extra } from '../extra/lesson';
import { trainer } from '../library/training';
import { Fault } from '../shell/fault';
import type { PageProps } from '../shell/router';
import { useAsked } from '../train/asked';
import { Book } from '../train/book';
import { Deck } from '../train/deck';
import { Home } from '../train/home';
import { isATechnique, Lesson, NoSuchLesson } from '../train/lesson';
import { Linked } from '../train/linked';
import { Rated } from '../train/rated';
import { Session } from '../train/session';
import { Skills } from '../train/skills';
import { Storm } from '../train/storm';
import type { TrainOverview } from '../wasm/mines_web_library';
import '../train/train.css';

export default function Train({ route }: PageProps): VNode {
  return <Chosen key={`${route.path}?${route.query}`} route={route} />;
}

function Chosen({ route: { path, query } }: PageProps): VNode {
  const [name, named = ''] = path;
  switch (name) {
    case undefined:
      return <Home />;
    case 'patterns':
      return <Book named={path[1]} />;
    case 'puzzle':
      return <Linked query={query} />;
    case 'round':
    case 'misses':
      return <Session plan={{ kind: name }} />;
    case 'rated':
      return named ? <Session plan={{ kind: name }} /> : <WithOverview Page={Rated} />;
    case 'storm':
      return named ? <Session plan={{ kind: name }} /> : <WithOverview Page={Storm} />;
    case 'skills':
      return <WithOverview Page={Skills} />;
    case 'daily':
      return <DailyPage date={path[1]} />;
    case 'fewer-clicks':
    case 'choosing-a-guess':
      return <Extra name={name} />;
    case 'deck':
      return <Deck />;
    case 'card':
      return <Session plan={{ kind: name, card: query.get('key') ?? '' }} />;
    case 'practise':
    case 'timed':
      if (!isATechnique(named)) return <NoSuchLesson name={named} />;
      return <Session plan={{ kind: name === 'timed' ? name : 'technique', lesson: named }} />;
    default:
      return <Lesson name={name} />;
  }
}

function WithOverview({ Page }: { Page: ComponentType<TrainOverview> }): VNode | null {
  const overview = useAsked(() => trainer.overview());
  if (overview instanceof Error) return <Fault error={overview} />;
  return overview ? <Page {...overview} /> : null;
}
