import { testStaticIn } from './scenes.js';

await testStaticIn('chromium');
