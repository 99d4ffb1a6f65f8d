import { testStaticIn } from './scenes.js';

await testStaticIn('firefox');
