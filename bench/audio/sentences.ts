// What is said word by word. Each half has its own.
import type { Half } from '../../src/evaluate/scope.ts'

export const SENTENCES: Record<Half, string[]> = {
  tune: [
    'The library opens at 9 and closes before dinner.',
    'Nearly 300 students walked across the bridge yesterday.',
    'My brother bought 12 yellow apples for the picnic.',
    'Heavy rain delayed the morning train by 40 minutes.',
    'Please turn to page 57 and read the second question.',
    'Our village had 2000 people before the factory closed.',
    'She painted the kitchen green during the winter holiday.',
    'The doctor visited 18 patients on Thursday afternoon.',
    'Nobody expected the river to freeze so early.',
    'This machine weighs 75 pounds without its battery.',
    'Several children found 6 silver coins under the floor.',
    'We should leave tomorrow because the roads are empty.',
  ],
  'held-out': [
    'The museum keeps 500 paintings in a cold basement.',
    'Her father planted 14 cherry trees behind the garage.',
    'Strong winds closed the airport for 3 hours.',
    'Every player must bring water and clean shoes.',
    'Room 26 has a window that faces the mountains.',
    'About 8000 visitors came to the summer festival.',
    'He forgot his umbrella at the office again.',
    'The baker sold 90 loaves before breakfast on Saturday.',
    'Music helps many people remember their childhood.',
    'That tower stands 63 meters above the market.',
    'Only 11 letters arrived during the whole month.',
    'They will repair the broken engine next week.',
  ],
}
