import { expect, test } from 'vitest'
import { mendSpeech } from '../../src/read/video/mending/index.ts'

/** A word a second from `start`. One that ends in a tilde was guessed. */
function speechOf(sentence, start = 0) {
  let at = 0
  const words = sentence.split(' ').map((word, index) => {
    const range = [at, at + word.replace('~', '').length]
    at = range[1] + 1
    return { range, anchor: { time: [start + index, start + index + 1] }, confidence: word.includes('~') ? 0.2 : 0.9 }
  })
  const anchors = [{ time: [start, start + words.length] }]
  return { id: 's', type: 'speech', anchors, speaker: 'S1', language: 'en', text: sentence.replaceAll('~', ''), words }
}
const slideOf = (text, time = [0, 20], rest = {}) => ({
  id: `t${time[0]}`,
  type: 'slide',
  anchors: [{ time }],
  children: [{ type: 'paragraph', text }],
  ...rest,
})
const mended = (sentence, shown) => mendSpeech([speechOf(sentence)], [slideOf(shown)])[0]

test.each([
  ['We run it on Cuber Netties, daily.', 'Kubernetes', 'We run it on Kubernetes, daily.'],
  ["Use Dykstra's method.", 'Dijkstra', "Use Dijkstra's method."],
  ['It is in tensor flow now.', 'TensorFlow', 'It is in TensorFlow now.'],
  ['Glycollesis is first.', 'Steps Of Glycolysis', 'Glycolysis is first.'],
  ['First comes glycollesis.', 'Steps Of Glycolysis', 'First comes glycolysis.'],
  ['Each Igen value has an Igen vector.', 'eigenvector and eigenvalue', 'Each eigenvalue has an eigenvector.'],
])('%j is mended by %j', (heard, shown, text) => {
  expect(mended(heard, shown).text).toBe(text)
})

test.each([
  ['another form of the word', 'Two enantiomers differ.', 'enantiomer'],
  ['a word that was heard well', 'It needs morphine.', 'morpheme'],
  ['a word that OCR misread', 'Find the gradient~ now.', 'gradlent'],
  ['words that OCR ran together', 'A neural network learns.', 'neuralnetwork'],
  ['a name that is somewhat like a short term', 'Then Moses~ spoke.', 'meiosis'],
  ['a word that is on a slide itself', 'Ask Dykstra.', 'Dykstra on Dijkstra'],
])('%s stays', (_, heard, shown) => {
  expect(mended(heard, shown)).toEqual(speechOf(heard))
})

test('a mended word has the time of those it replaces, and keeps what was heard', () => {
  const { text, words } = mended('on Cuber Netties, and Cuber Netties too', 'Kubernetes')
  expect(words.map(({ range, anchor, heard }) => [text.slice(...range), anchor.time, heard])).toEqual([
    ['on', [0, 1], undefined],
    ['Kubernetes,', [1, 3], 'Cuber Netties'],
    ['and', [3, 4], undefined],
    ['Kubernetes', [4, 6], 'Cuber Netties'],
    ['too', [6, 7], undefined],
  ])
})

test('a term counts while its slide is up, also when that returns', () => {
  const slides = [slideOf('Dijkstra'), slideOf('Other', [20, 200]), slideOf('', [200, 220], { repeats: 't0' })]
  const said = mendSpeech([speechOf('Ask Dykstra', 100), speechOf('Ask Dykstra', 205)], slides)
  expect(said.map(({ text }) => text)).toEqual(['Ask Dykstra', 'Ask Dijkstra'])
})
