import { Argument, type Command, Option } from 'commander'
import { MODEL_IDS } from '../../engines/models/catalogue.ts'

export interface ReportFlags {
  to: 'text' | 'json'
}

export function reportFormat(): Option {
  return new Option('--to <format>', 'the format').choices(['text', 'json']).default('text')
}

export function declareModels(command: Command): { list: Command; pull: Command } {
  command.description('list the models, or fetch them ahead of their first use')
  return {
    list: command
      .command('list', { isDefault: true })
      .description('show each model, and whether it is here')
      .addOption(reportFormat()),
    pull: command
      .command('pull')
      .description('fetch the models that are missing or damaged')
      .addArgument(new Argument('[names...]', 'the models (default: all but the optional ones)').choices(MODEL_IDS)),
  }
}
