import type { VNode } from 'preact';
import type { PageProps } from '../shell/router';
import { Book } from '../train/book';
import { Course } from '../train/course';
import { Lesson } from '../train/lesson';
import '../train/train.css';

export default function Train({ route }: PageProps): VNode {
  const [name, named] = route.path;
  if (name === 'patterns') return <Book named={named} />;
  return name === undefined ? <Course /> : <Lesson key={name} name={name} />;
}
