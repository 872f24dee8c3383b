import type { Command } from 'commander'

export function declareVerify(command: Command): Command {
  return command
    .description("check a saved record's schema, anchors and claims")
    .argument('<record>', 'a file from --to json, or - for standard input')
    .argument('[source...]', 'the file that it was made from, or both of a diff, to check the hash')
}
