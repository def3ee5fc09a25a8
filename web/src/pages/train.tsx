import type { VNode } from 'preact';
import type { PageProps } from '../shell/router';
import { Course } from '../train/course';
import { Lesson } from '../train/lesson';
import '../train/train.css';

export default function Train({ route }: PageProps): VNode {
  const [name] = route.path;
  return name === undefined ? <Course /> : <Lesson key={name} name={name} />;
}
