export { GamesPage as default } from '../games/page';
