import { testIn } from './scenes.js';

await testIn('firefox');
