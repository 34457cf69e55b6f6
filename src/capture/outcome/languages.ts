// Errors that are not in English. Where the exit code shows a failure, the shape of a line is enough to find its
// reason, in any language. Where it is hidden, only a label or a code tells an error from a warning.
import { names } from "../../text/word-list.ts";

/** What programs put before an error. A label that holds one of these words counts: `erreur fatale`, `致命错误`. */
const ERROR_WORDS = `fehler schwerwiegend erreur échec erro fallo falha errore fatale fout fel fejl feil virhe villa viga
  błąd krytyczny chyba hiba eroare greška napaka klaida kļūda hata ölümcül kesalahan galat ralat lỗi σφάλμα
  ошибка фатально сбой помилка грешка שגיאה خطأ خطا त्रुटि ত্রুটি பிழை`;
const UNSPACED_ERROR_WORDS = /错误|錯誤|失败|失敗|致命|异常|エラー|오류|에러|실패|ข้อผิดพลาด/;
const WARNING_WORDS = `warnung hinweis avertissement attention astuce advertencia aviso ayuda dica avviso attenzione
  suggerimento waarschuwing varning advarsel varoitus ostrzeżenie uwaga podpowiedź varování uyarı ipucu peringatan
  предупреждение внимание подсказка попередження`;
const UNSPACED_WARNING_WORDS = /警告|注意|提示|ヒント|경고|힌트/;

const [ERRORS, WARNINGS] = [names(ERROR_WORDS), names(WARNING_WORDS)];
const ENGLISH_ERRORS = names("error fatal");

/** One to three words and a colon of any width, or the same in brackets. A place or a program may come first. */
const LABEL = String.raw`[\[【]?([\p{L}\p{M}]{1,20}(?: [\p{L}\p{M}]{1,20}){0,2})(?: [A-Z]*\d{3,5})?(\s?[:：]|[\]】])\s*`;
const LABELS = [new RegExp(`^(?:[✖✘×❌] ?)?${LABEL}`, "u"), new RegExp(String.raw`^[^\s：]+\s?[:：]\s?${LABEL}`, "u")];
const HAS_LABEL = /[:：\]】]/;
const FOREIGN_LETTER = /[^\P{L}a-z]/iu;
/** Not `Fehler: 0` or `Fehler: keine`. */
const SAYS_SOMETHING = /^(?:[1-9]|[^\s0]\S* \S|(?=.*[^\0-\u024f])[^\s0]\S{3})/u;

/** The numbers that systems and databases give their errors are not translated. */
const ERROR_CODE =
  /\[(?:Errno|WinError) -?\d+\]|\(os error \d+\)|\bE(?:CONN|ADDR|HOST|NET|NO|ACCES|PERM|TIMEDOUT)[A-Z]*\b|\b0x8[\dA-Fa-f]{7}\b|\bORA-\d{5}\b|\bSQLSTATE\b/;
/** cmd quotes a name that it does not know, and says that it is no "internal or external" command, or German's "misspelt". */
const UNKNOWN_TO_CMD =
  /^(?:Der Befehl |Nazwa )?['"][^'"]+['"].{0,50}(?:\bintern[eo]\b|wewnętrzn|внутренн|内部|內部|내부|falsch geschrieben)/;
/** `Label: message`, or cmd's `'name' …`. */
const SHAPED =
  /^(?:[^\s:：]{1,30}(?: [^\s:：]{1,30})?(?:\s?: |：)|'[^']+' )(?:(?:\S+ )?[\p{L}\p{M}']+ [\p{L}\p{M}']+|(?=.*[^\0-\u024f])\S{4})/u;

export function isForeign(text: string): boolean {
  return /[^ -~]/.test(text) && FOREIGN_LETTER.test(text);
}

function kindOfLabel(text: string): "error" | "warning" | undefined {
  if (!HAS_LABEL.test(text)) return undefined;
  for (const pattern of LABELS) {
    const [whole, label = "", colon = ""] = pattern.exec(text) ?? [];
    if (!whole) continue;
    const words = label.toLowerCase().split(" ");
    if (UNSPACED_WARNING_WORDS.test(label) || words.some((word) => WARNINGS.has(word))) return "warning";
    // French keeps git's word, and puts a space before the colon.
    const isBorrowed = ENGLISH_ERRORS.has(words[0] ?? "") && (/^\s|：/.test(colon) || isForeign(text));
    const isError = isBorrowed || UNSPACED_ERROR_WORDS.test(label) || words.some((word) => ERRORS.has(word));
    if (isError && SAYS_SOMETHING.test(text.slice(whole.length))) return "error";
  }
  return undefined;
}

export function isForeignWarning(text: string): boolean {
  return kindOfLabel(text) === "warning";
}

export function isForeignError(text: string): boolean {
  if (UNKNOWN_TO_CMD.test(text)) return true;
  const kind = kindOfLabel(text);
  return kind === "error" || (kind === undefined && isForeign(text) && ERROR_CODE.test(text));
}

/** It has the shape in which programs report trouble, whatever its words mean. */
export function hasShapeOfError(text: string): boolean {
  return SHAPED.test(text);
}
