// What anyone says to any agent. A phrase made of these words alone tells nothing about a person or a project.
import { STOP_WORDS } from "./keywords.ts";
import { names } from "./word-list.ts";

/** Words that hold a sentence together. In other alphabets and languages, the shortest words are taken for such too. */
export const FUNCTION_WORDS = new Set([
  ...STOP_WORDS,
  ...names(`i'd i'll i've we'll we're you're can't don't dont didn't doesn't isn't won't thats im ive always never must each every
    both other another same else anything everything something any way thing things really actually maybe instead rather yeah yep
    sg lgtm thank first next last new back down above below them itself use using used forgot forget remember stop avoid however ensure ensuring consider having theres rid told
    para por favor como pero esto esta este eso que los las del una con sin siempre nunca ahora también antes después todo todos
    isso isto esse essa uma com sem sempre agora também depois não mais dos das nos nas pelo pela você vamos obrigado gracias
    les des une dans pour avec sans sur pas est cette ces toujours jamais aussi avant après tout tous plaît merci puis maintenant
    der die das den dem ein eine einen und oder nicht mit ohne für auf von ist bitte immer nie niemals auch noch jetzt dann danke
    gli della delle che per non questo questa anche mai grazie het een van niet voor
    это как что для или все ещё еще всегда никогда пожалуйста теперь потом тоже надо нужно давай спасибо
    这个 這個 那个 那個 一下 我们 我們 可以 然后 然後 现在 現在 需要 不要 记得 記得 帮我 幫我 谢谢 謝謝 使用 还是 還是 没有 沒有
    항상 그리고 해줘 해주세요 주세요 이제`),
]);

/** The ordinary business of a session: going on, looking, fixing, testing and handing in. */
export const ROUTINE_WORDS =
  names(`add agree apply approve approved ask begin better build change check close code commit
  committed committing complete continue correct create delete do done error explain fail file find fine finish fix give help
  idea implement implementation investigate issue keep know leave look make merge move open option perfect plan pr problem proceed
  pull push put question read ready remove request resume retry review right run running say see set show start step suggest
  suggestion take task tell test think thought time try understand update wait work write wrong sound nice cool git github branch repo
  follow execute analyze skip mark edit line item name note list detail example information sorry hmm much may tool
  continúa continuar sigue arregla corrige haz hacer crea crie faça fazer corrija prossiga continuer fais weiter mach mache
  продолжай исправь сделай запусти проверь 继续 繼續 提交 修复 修復 修改 修正 测试 測試 问题 問題 执行 執行 检查 檢查 实现 實作 开始 開始
  コミット プッシュ テスト 確認 実装 実行 お願い 続け 계속 커밋 수정 진행 확인`);

/** Says that what follows holds for good. */
export const FROM_NOW_ON =
  /\b(?:from now on|going forward|from here on(?: out)?|in (?:the )?future(?=,? (?:please|always|never|don'?t|do not|use)\b)|a partir de (?:ahora|agora)|de (?:ahora en adelante|agora em diante)|daqui (?:pra|para a|em) (?:frente|diante)|désormais|dorénavant|ab (?:jetzt|sofort)|von nun an|d'ora in poi)\b|à partir de maintenant|отныне|впредь|с этого момента|[从從](?:现在|現在|今)(?:开始|開始|起|以后|以後)|(?:以后|以後|今后)(?=都|请|請|不要)|今後は|これからは|앞으로는/iu;

/** Says that something is a rule, or was left undone. */
export const INSISTS =
  /(?<!\p{L})(?:always|never|don'?t|do not|avoid|stop \w+ing|forg[eo]t|instead of|rather than|make sure|ensure|siempre|nunca|sempre|toujours|jamais|immer|nie|niemals|всегда|никогда)(?!\p{L})|不要|[记記]得|[总總]是|必ず|常に|항상|절대/iu;

export const FORBIDS =
  /^(?:\S+ ){0,2}(?:never|don'?t|do not|stop \w+ing|avoid|nunca|não|jamais|nie|niemals|никогда)(?!\p{L})(?! forget)|不要|ないで|지 ?마/iu;

/** What comes before the point of a sentence. In "no emojis", the first word is the point. */
export const LEAD_IN =
  /^(?:(?:no+(?=[,.:!]| (?:-|no|i|we|you|it|that|just|please|let|use|do|don)(?:\b|'))|nope|yes|yeah|yep|wait|again|and|but|also|then|so|now|please|pls|ok|okay|hey|great|remember(?: to)?|reminder|note|let'?s|(?:can|could|would) (?:you|we)|as i said|i (?:already )?(?:told you|said)(?: to)?|i(?:'d like| want| need) you to|(?:you|we) (?:should|must|need to)|por favor|bitte)\b[\s,.:!-]+(?=\S)|stop[,.:!]\s*|[-*\d.)]+ +)+/i;

/** It asks or reports, and orders nothing. */
export const NO_ORDER = new RegExp(
  [
    "[?？]",
    // It opens with its subject, a question word or a preposition.
    String.raw`^(?:the|a|an|this|that|these|those|there|theres|still|some|we have|it|its|i|my|our|they|did|does|have|what|why|how|which|where|who|here|in|on|for|of|to|with|as|all|both|so|because|if|not)\b(?!,)`,
    // A verb that only a statement has.
    String.raw`(?<!\p{L})(?:i|is|are|was|were|seems?|looks|has|been|isn'?t|doesn'?t|didn'?t|can|could|might|will|would|está|están|estão|é|foi|parece|funciona|ist|sind|funktioniert|est|sont|è|почему|работает)(?!\p{L})`,
    "[为為]什[么麼]|怎[么麼]|(?:[吗嗎]|ました|ている|ています|습니다)$",
    "^(?:you )?(?:don'?t|do not) (?:know|think|see|understand|worry|care|need|have|get|remember)|^never ?mind",
  ].join("|"),
  "iu",
);

export const FOR_NOW = /\b(?:yet|for now|this time|right now|today)\b/i;

export const CLAUSE_BREAK = /([,;:] +|[、，；：]| [-–—&]+ |\.{2,} *| (?=\(|(?:and|then|but|und|et|puis|y|e|и) ))/i;

/** Asks for a way of working, or for one more thing besides the task. */
export const PREFERS =
  /(?<!\p{L})(?:use|using|prefer|rather|instead|also|too|as well|again|remember|también|também|aussi|auch|anche|тоже|ещ[её])(?!\p{L})|也要|[还還]要|ください|にして|(?<=\p{sc=Hangul})도 /iu;

/** Says that the agent left something undone, or did what it should not have. It need not be an order. */
export const REPROACHES =
  /^(?:no|without|get rid of|did you|have you|why (?:is there|are there|did you|not|\w+n'?t)|(?:is|are|was|does|did|ha[sd]|have|ca|wo|(?:sh|c|w)ould)n['’]?t|don'?t (?:we|you)) |(?<!\p{L})(?:i told you|i said|olvid|esquec|vergess|oubli|dimentic|заб[уы])|忘/iu;

/** The language in which to write is a wish, however it is put. */
export const NAMES_LANGUAGE =
  /日本語で|用(?:[简繁][体體])?中文|한국어로|\b(?:in english|en español|em português|auf deutsch|en français|in italiano)|на русском|по-русски/i;

/** Points at something of that day's, so the sentence does not stand alone. */
export const POINTS =
  /\b(?:this(?! repo| project| codebase)|these|those|(?<!sure |so )that|them|above|there|the following|the rest)\b|#\d|\b\d+\b|https?:/i;

/** Opens a sentence that is a rule and nothing else. */
export const BINDS =
  /^(?:we )?(?:always|never|no(?= \p{L})|don'?t|do not|avoid|prefer|only use|siempre|nunca|sempre|toujours|всегда|никогда)(?!\p{L})|^(?:永[远遠]|不要|[总總]是|必ず|常に|항상|절대)/iu;

/** "There are new comments" asks for them to be dealt with. */
export const HINTS = /^there(?:'?s| is| are)\b/i;
