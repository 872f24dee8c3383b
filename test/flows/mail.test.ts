import CFB from 'cfb'
import { describe, expect, test, vi } from 'vitest'
import { htmlInRtf } from '../../src/read/mail/rtf-body.ts'
import { PIXEL } from '../support/pdf.ts'
import { file, HEADERS, parseMail, part, problemsOf, several, textsOf, utf8, withFiles } from './mail-support.ts'
import { nodesOf, parseBytes, toMarkdown } from './support.ts'

const bodyOf = (record) => textsOf(record).slice(3)

describe('headers', () => {
  test('the subject is a heading, and the others are fields', async () => {
    const record = await parseMail(
      'Date: Mon, 4 Jan 2027 09:30:00 +0100\nSubject: =?windows-1252?Q?=93Five_=80=94?=\n =?utf-8?B?5pel5pys?=\n' +
        'From: "Silva, Ana" <ana@example.org>\nTo: =?iso-8859-1?Q?J=F8rn?= <j@example.org>, b@example.org\nCc: nobody:;\n\nHello.',
    )
    expect(textsOf(record)).toEqual([
      '“Five €”日本',
      'From: "Silva, Ana" <ana@example.org>',
      'To: Jørn <j@example.org>, b@example.org',
      'Cc: nobody',
      'Date: Mon, 4 Jan 2027 09:30:00 +0100',
      'Hello.',
    ])
    expect(record.nodes.map(({ anchors }) => anchors[0].path).slice(-2)).toEqual(['header/Date', 'part[1]/line[1]'])
  })

  test('raw bytes are in the encoding of the body, or are reported', async () => {
    const subject = 'From: a@example.org\nSubject: \xf0\xd2\xc9\xd7\xc5\xd4\n'
    expect(textsOf(await parseMail(subject + part('text/plain; charset=koi8-r', 'a')))[0]).toBe('Привет')
    expect(problemsOf(await parseMail(`${subject}\na`))).toEqual(['degraded unreadable-characters'])
    expect(textsOf(await parseMail(`${subject}\na`, { encoding: 'koi8-r' }))[0]).toBe('Привет')
  })
})

describe('bodies', () => {
  test.each([
    ['windows-1252', '\x935 \x80\x94', '“5 €”'],
    ['iso-8859-1', '\x935 \x80\x94', '“5 €”'],
    ['iso-8859-1', utf8('café'), 'café'],
    ['us-ascii', utf8('café'), 'café'],
    ['cp932', '\x93\xfa\x96\x7b', '日本'],
    ['iso-2022-jp', '\x1b$BF|K\\\x1b(B', '日本'],
  ])('in %s', async (charset, bytes, text) => {
    expect(bodyOf(await parseMail(HEADERS + part(`text/plain; charset=${charset}`, bytes)))).toEqual([text])
  })

  test.each(['', '; charset=utf-8', '; charset=x-nothing'])(
    'one that is not in its encoding%s is named',
    async (charset) => {
      const message = HEADERS + part(`text/plain${charset}`, 'caf\xe9')
      expect((await parseMail(message)).problems).toMatchObject([
        { severity: 'lost', message: expect.stringContaining('--encoding') },
      ])
      expect(bodyOf(await parseMail(message, { encoding: 'latin1' }))).toEqual(['café'])
    },
  )

  test('the richest alternative is read, with its headings under the subject, and its quotations', async () => {
    const html = part('text/html', '<h1>Costs</h1><p><b>Rich</b></p><blockquote type=cite>Old</blockquote>')
    const record = await parseMail(HEADERS + several('alternative', part('text/plain', 'Plain'), html))
    expect(toMarkdown(record)).toContain('## Costs\n\n**Rich**\n\n> Old\n')
    expect(bodyOf(record)).toHaveLength(3)
    expect(record.nodes[4].anchors).toEqual([{ path: 'part[2]/body/p[1]' }])
  })

  test('an empty alternative gives way', async () => {
    const parts = [part('text/plain', 'Plain'), part('text/html', '<html><body><br></body></html>')]
    expect(bodyOf(await parseMail(HEADERS + several('alternative', ...parts)))).toEqual(['Plain'])
  })

  test('flowed lines are joined, and others are not', async () => {
    const body = 'One long  \r\nsen \r\ntence.\r\nNext\r\n\r\n> Old  \r\n> words\r\n-- \r\nAna\r\nLisbon'
    const record = await parseMail(HEADERS + part('text/plain; format=flowed; delsp=yes', body))
    expect(record.nodes.slice(3)).toMatchObject([
      { text: 'One long sentence.\nNext', anchors: [{ path: 'part[1]/line[1-4]' }] },
      { text: 'Old words', role: 'quote' },
      { text: 'Ana\nLisbon' },
    ])
  })

  test('a picture that the body shows is a figure, and no attachment', async () => {
    const picture = file('logo.png', Buffer.from(PIXEL, 'base64'), 'image/png', 'Content-ID: <logo@x>\r\n')
    const html = part('text/html', '<p>Hi</p><img src="cid:logo%40x" alt="Our new hall">')
    const record = await parseMail(HEADERS + several('related', html, picture))
    expect(nodesOf(record, 'figure')).toMatchObject([{ alt: 'Our new hall' }])
    expect(record.sources).toHaveLength(1)
  })

  test.each([
    [
      'PGP',
      several('encrypted', part('application/pgp-encrypted', 'Version: 1'), part('application/octet-stream', 'x')),
    ],
    ['PGP', part('text/plain', '-----BEGIN PGP MESSAGE-----\nx')],
    ['S/MIME', part('application/pkcs7-mime; smime-type=enveloped-data', 'x')],
  ])('mail that is encrypted with %s is named as such', async (scheme, body) => {
    const record = await parseMail(HEADERS + body)
    expect(record.problems).toMatchObject([{ code: 'encrypted-mail', message: expect.stringContaining(scheme) }])
    expect(record.nodes).toHaveLength(3)
  })

  test('a signature is no attachment, and a missing end is reported', async () => {
    const message =
      HEADERS + several('signed', part('text/plain', 'Hi'), file('smime.p7s', 'x', 'application/pkcs7-signature'))
    expect(await parseMail(message)).toMatchObject({ sources: [{}], problems: [] })
    expect(problemsOf(await parseMail(withFiles().slice(0, -12)))).toEqual(['degraded cut-off'])
  })
})

test('an invitation is read once', async () => {
  const event = [
    ...['BEGIN:VCALENDAR', 'BEGIN:VTIMEZONE', 'DTSTART:16010101T030000', 'END:VTIMEZONE', 'BEGIN:VEVENT'],
    ...[
      'DTSTART;TZID=Europe/Lisbon:20270104T093000',
      'ATTENDEE;CN="Bo: B":mailto:bo@example.org',
      'SUMMARY:Tea\\, ca',
      ' ke',
    ],
    ...['DESCRIPTION:Bring\\ncups', 'BEGIN:VALARM', 'DESCRIPTION:Alarm', 'END:VALARM', 'END:VEVENT', 'END:VCALENDAR'],
  ].join('\r\n')
  const body = several('alternative', part('text/plain', 'Come'), part('text/calendar', event))
  const record = await parseMail(HEADERS + several('mixed', body, file('invite.ics', event)))
  expect(bodyOf(record)).toEqual([
    'Come',
    'invite.ics',
    'Tea, cake',
    'Start: 2027-01-04 09:30 Europe/Lisbon',
    'Attendee: Bo: B <bo@example.org>',
    'Bring\ncups',
  ])
})

test('each message of a mailbox is a source', async () => {
  const from = 'From ana@example.org Mon Jan  4 09:30:00 2027\n'
  const record = await parseBytes(
    `${from}Subject: One\n\n>From here\n\nFrom there\nNote: a\n\n${from}Subject: Two\n\nB`,
    'Inbox.mbox',
  )
  expect(toMarkdown(record)).toBe('# One\n\nFrom here\n\nFrom there\nNote: a\n\n# Two\n\nB\n')
  expect(record.sources[2]).toMatchObject({ name: 'message-2.eml', parent: { path: 'message[2]' } })
})

test('a saved page is its HTML alone', async () => {
  const at = (name) => `Content-Location: https://example.org/${name}\r\n`
  const parts = [
    part('text/html', '<link rel=stylesheet href=a.css><h1>News</h1><p>Unseen', at('')),
    part('text/css', 'p { display: none }', at('a.css')),
  ]
  const record = await parseBytes(`From: <Saved by Blink>\r\nSubject: News\r\n${several('related', ...parts)}`, 'a.doc')
  expect(record).toMatchObject({
    sources: [{ mediaType: 'multipart/related' }],
    nodes: [{ text: 'News', level: 1 }],
    problems: [{ code: 'hidden-text' }],
  })
})

describe('Outlook', () => {
  const text = (id, value) => ({ [`__substg1.0_${id}001F`]: Buffer.from(value, 'utf16le') })
  const inside = (folder, streams) =>
    Object.fromEntries(Object.entries(streams).map(([name, bytes]) => [`${folder}/${name}`, bytes]))

  function numbers(headerBytes, values = {}) {
    const entries = Object.entries(values).map(([id, value]) =>
      Buffer.from(Uint32Array.of(Number(`0x${id}0003`), 0, value, 0).buffer),
    )
    return { '__properties_version1.0': Buffer.concat([Buffer.alloc(headerBytes), ...entries]) }
  }

  function parseMsg(...streams) {
    const compound = CFB.utils.cfb_new()
    for (const [name, bytes] of Object.entries(Object.assign({}, ...streams)))
      CFB.utils.cfb_add(compound, `/${name}`, bytes)
    return parseBytes(CFB.write(compound, { type: 'buffer' }), 'a.msg')
  }

  test('people, old code pages, files and an enclosed message', async () => {
    const record = await parseMsg(
      numbers(32, { '3FFD': 1251 }),
      { '__substg1.0_0037001E': Buffer.from([0xc4, 0xe0, 0]) },
      ...[text('0C1A', 'Ana'), text('0C1F', '/O=ORG/CN=ANA'), text('5D01', 'ana@example.org'), text('1000', 'Hello.')],
      inside('__recip_version1.0_#00000000', {
        ...numbers(8, { '0C15': 2 }),
        ...text('3001', 'Bo'),
        ...text('3003', 'bo@example.org'),
      }),
      inside('__attach_version1.0_#00000000', {
        ...text('3707', 'a.txt'),
        '__substg1.0_37010102': Buffer.from('A note.'),
      }),
      inside('__attach_version1.0_#00000001/__substg1.0_3701000D', {
        ...numbers(24),
        ...text('0037', 'Old'),
        ...text('1000', 'Before.'),
      }),
    )
    expect(textsOf(record)).toEqual([
      'Да',
      'From: Ana <ana@example.org>',
      'Cc: Bo <bo@example.org>',
      'Hello.',
      'a.txt',
      'A note.',
      'Old.msg',
      'Old',
      'Before.',
    ])
    expect(record.sources[2].parent).toEqual({ path: 'attachment[2]' })
  })

  test('a contact has its firm, address and telephone', async () => {
    const named = { '__nameid_version1.0/__substg1.0_00030102': Buffer.from(Uint32Array.of(0x8083, 0).buffer) }
    const fields = [
      text('0037', 'Ana'),
      text('3A16', 'Harbour Ltd'),
      text('8000', 'ana@example.org'),
      text('3A1C', '555 0100'),
    ]
    const record = await parseMsg(numbers(32), named, ...fields)
    expect(textsOf(record)).toEqual(['Ana', 'Company: Harbour Ltd', 'Email: ana@example.org', 'Mobile: 555 0100'])
  })

  test('HTML that is wrapped in RTF outranks the plain body', async () => {
    const rtf = Buffer.from(
      String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1{\*\htmltag84 <b>}\htmlrtf\b\htmlrtf0 5 \'80{\*\htmltag92 </b>}}`,
    )
    const header = Buffer.from(Uint32Array.of(rtf.length + 12, rtf.length, 0x414c454d, 0).buffer)
    const record = await parseMsg(numbers(32), text('1000', 'Plain'), {
      '__substg1.0_10090102': Buffer.concat([header, rtf]),
    })
    expect(toMarkdown(record)).toBe('**5 €**\n')
  })

  test('damaged RTF gives no HTML, and prints nothing', () => {
    const warn = vi.spyOn(console, 'warn')
    const wrapping = (body) => Buffer.from(String.raw`{\rtf1\ansi\fromhtml1 ${body}}`)
    expect(htmlInRtf(wrapping(String.raw`5 \'zz`))).toBeUndefined()
    expect(htmlInRtf(wrapping(String.raw`a\\'s`))).toBe(String.raw`a\'s`)
    expect(warn).not.toHaveBeenCalled()
  })
})

test('what winmail.dat and a signed envelope wrap is read', async () => {
  const attribute = (id, data) =>
    Buffer.concat([
      Buffer.of(2),
      Buffer.from(Uint32Array.of(id, data.length).buffer),
      Buffer.from(data),
      Buffer.alloc(2),
    ])
  const tnef = Buffer.concat([
    Buffer.from('789f3e220000', 'hex'),
    attribute(0x69002, ''),
    attribute(0x18010, 'a.txt\0'),
    attribute(0x6800f, 'Inside'),
  ])
  expect(bodyOf(await parseMail(withFiles(file('winmail.dat', tnef))))).toEqual(['See these.', 'a.txt', 'Inside'])
  const signed =
    '0\x80\x06\x09*\x86H\x86\xf7\r\x01\x07\x02\xa0\x80$\x80\x04\x1aContent-Type: text/plain\n\n\x04\x02Hi\0\0\x04\x01x'
  expect(bodyOf(await parseMail(HEADERS + file('smime.p7m', signed, 'application/pkcs7-mime')))).toEqual(['Hi'])
})
