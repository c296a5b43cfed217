// Tells "Could not save" from a text that only has such a word in it, as "0 errors" and "Error log" do.
import { plain } from '../model/reading.js';
import { visible } from '../model/text.js';

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
const pattern = (source: string): RegExp => new RegExp(source, 'iu');

/** A toolkit names an error's box or bar in the user's language. */
const error = anyOf(
  'error',
  'fehler',
  'erreur',
  'errore',
  'erro',
  'fout',
  'błąd',
  'ошибка',
  'エラー',
  '错误',
  '錯誤',
  '오류',
);
const someWords = (most: number): string => String.raw`(?:(?:"[^"]*"|\p{L}[^\s:,]*) ){0,${most}}`;
/** "Cannot" also starts a rule, as in "cannot be empty", so it counts only before these. */
const work = anyOf(
  'start|launch|open|save|load|read|write|connect|find|create|access|continue|complete|reach|sync|send|initiali[sz]e',
  'be (?:started|launched|opened|saved|loaded|read|written|found|created|accessed|completed|reached|sent)',
);
/** People too are "unable to attend", so outside a message that counts only before what a program does. */
const anyWork = anyOf(
  work,
  'delete|remove|rename|move|copy|paste|print|export|import|install|update|upgrade|download|upload|fetch|get|retrieve',
  'parse|decode|decrypt|render|display|show|play|run|execute|apply|restore|recover|store|mount|lock|unlock|allocate',
  'resolve|verify|authenticate|log in|sign in|register|process|convert|index|search|refresh|reload|add|set|change|close',
  'establish|locate|detect|determine|generate|build|compile|extract|submit|contact|communicate|undo|perform|finish',
  String.raw`be \p{L}+(?:ed|nt|en|nd|ead)`,
);
const didNot = "(?:could ?not|couldn't|unable to|failed to)";
const wentWrong = anyOf(
  String.raw`${didNot} ${anyWork}\b`,
  "(?:was|were|has|have)(?: not|n't) (?:been )?(?:saved|sent|loaded|written)(?! yet)",
  'connection (?:was )?(?:refused|reset)|no such file|database is locked|read-only file system|out of memory|broken pipe',
  String.raw`(?:can ?not|can't) ${work}\b`,
  String.raw`(?<=\p{L} )(?:failed|crashed|timed out)(?=[.!:,]|$| (?:with|because|due|after|for|on|while)\b| \()`,
  '(?:is|was|are) (?:corrupt|damaged)',
  '(?:quit|exited|closed|stopped) unexpectedly',
  'error (?:has )?occurred',
  '(?:was|encountered) an? (?:\\w+ )?(?:error|problem)',
  'something went wrong',
  '(?:permission|access) (?:is |was )?denied',
  'disk (?:is )?full',
  'no space left',
  '(?:unhandled|uncaught) exception',
);

const statement = pattern(
  `^${anyOf(
    `(?:\\S+: )?${someWords(5)}${wentWrong}`,
    String.raw`(?:uncaught )?[\w.]+(?:error|exception): \S`,
    String.raw`\[(?:errno|winerror) -?\d+\] \S`,
    String.raw`(?:http )?(?:[45]\d\d\W+(?:bad request|unauthorized|forbidden|not found)|(?:5\d\d\W+)?(?:internal (?:server )?error|bad gateway|service unavailable|gateway time-?out))\W*$`,
    // A figure after the colon is a measurement, as in "Standard error: 0.3".
    String.raw`${someWords(2)}(?:${error}|fatal|failure)(?: \d+)? ?[:：] ?(?!none\b|no\b\W*$|n/a)["[\p{L}]`,
    String.raw`error (?:while|when|(?:open|sav|load|read|writ|connect|creat|start|send|fetch)ing)\b`,
  )}`,
);
const mention = pattern(
  anyOf(
    wentWrong,
    String.raw`${didNot} \p{L}`,
    String.raw`\w(?:error|exception): \S|\[(?:errno|winerror) -?\d+\]`,
    String.raw`\b(?:error|failure)(?=[.!,]|$| (?:while|when|in|on|during)\b)`,
    'with [1-9]\\d* errors?',
  ),
);
const heading = pattern(
  `^(?:(?:fatal|critical|application|unexpected|internal|runtime|system|script|startup) )?${error}[!.:]?$`,
);
/** A question, a condition, a denial or an instruction reports nothing. */
const reportsNothing =
  /\?$|^(?:if|when|whenever|unless|in case|no(?! space| such)|none|nothing|i|you|he|she|they|show|hide|retry|report|on|stop|fix(?:e[ds])?|resolved)\b|\b(?:no|0|zero|without|an?y) (?:\w+ )?(?:error|fail)|\b(?:that|which|and) fix(?:es|ed)\b|\b(?:that|which) (?:have |has )?(?:failed|could)/i;

/** Each without a sign or an apology before it. */
const sentencesIn = (text: string): string[] =>
  plain(visible(text))
    .split(/\n|(?<=[.!?])\s+/)
    .map((sentence) => sentence.trim().replace(/^[^\p{L}\p{N}"[]*(?:(?:sorry|oops|warning)\W+)?/iu, ''))
    .filter((sentence) => !reportsNothing.test(sentence));

/** Whether a sentence of it is about nothing but a failure. That is enough in any label. */
export const statesFailure = (text: string): boolean => sentencesIn(text).some((one) => statement.test(one));

/** Whether a title, or the name of a box or a bar, announces a failure. It may have the app's name beside it. */
export const announcesFailure = (title: string): boolean =>
  statesFailure(title) ||
  plain(title)
    .split(/ - |: /)
    .some((part) => heading.test(part.trim()));

/** Whether it tells of a failure anywhere. That is enough in what is there to deliver a message. */
export const mentionsFailure = (text: string): boolean =>
  announcesFailure(text) || sentencesIn(text).some((one) => mention.test(one));

/** Whether these words of a text come before all that tells of its failure, as "Upload" does in "Upload failed". */
export function precedeFailure(words: string, text: string): boolean {
  const start = text.indexOf(words);
  const lead = text.slice(0, start + words.length);
  const tellsFailure = mentionsFailure(lead) || /fail|err|not\b|n['’]t\b|unable|wrong|fatal/i.test(lead);
  return start >= 0 && lead !== text && !tellsFailure && mentionsFailure(text);
}
