// The words by which people name a secret in prose, tables and notes, in the languages that they prompt in.
import { textBefore } from "./sentences.ts";

/** What a label announces: anything that a person chose, a generated string, digits, or a list of words. */
export type LabelKind = "password" | "key" | "code" | "phrase";

export interface Label {
  kind: LabelKind;
  name: string;
  /** It can hardly mean anything but a secret. */
  isSure: boolean;
  start: number;
  end: number;
}

/** `stems` may be inflected or end a compound (`Datenbankpasswort`, `пароля`). `words` count only on their own. */
const LABELS: { kind: LabelKind; stems: string; words: string; unspaced: string }[] = [
  {
    kind: "phrase",
    stems: "mnemoni[ck]|mnémonique|mnemónic|seedphrase|wiederherstellungsphrase|сид-фраз|мнемони",
    words: `(?:seed|recovery|backup|wallet|secret|restore)[ _-](?:phrase|words)|wallet (?:seed|backup)|(?:12|24)[ -]words?|words(?= are|:)|seed(?=:| is)|
      frase (?:semilla|semente|de recupera[a-zçãó]+)|phrase (?:de récupération|secrète)`,
    unspaced: "助记词|助記詞|シードフレーズ|ニーモニック|시드 ?문구|복구 ?구문",
  },
  {
    kind: "password",
    stems: `p[a@]ss?w[o0]r[dt]|passphrase|passcode|kennwort|wachtwoord|contrase[ñn]a|contrasenya|l[öo]senord|adgangskode|kodeord|passord|
      salasana|jelsz[óa]|şifre|Şifre|lozink|slaptažod|lykilorð|nenosiri|zugangsdaten|парол|лозинк|κωδικ[όο]|συνθηματικ`,
    words: `passwd|pass[ -](?:word|phrase)|passw|pswd?|pwd?|p/w|pass|psk|mots? de passe|mdp|clave|senhas?|palavra[ -](?:passe|chave)|
      parol[aăei]?(?:sı|m)?|has[łl][oae]m?|hesl[oae]m?|geslo|parool|sifre[a-z]{0,4}|m[ậa]t kh[ẩa]u|(?:kata )?sandi(?:nya)?|kata laluan|
      (?:wi-?fi|wlan|wpa2?|network|pre-?shared) key|(?:secret|security)(?: question)? answer|security question|(?:secret|magic|code) word|maiden name|credentials|creds|пасс`,
    unspaced: `密码|密碼|口令|🔑|🔐|パスワード|パスフレーズ|合言葉|비밀 ?번호|비번|암호(?!화)|패스워드|รหัสผ่าน|पासवर्ड|পাসওয়ার্ড|கடவுச்சொல்|
      סיסמ[האת]|كلمة (?:ال)?(?:مرور|سر)|رمز عبور|گذرواژه|پسورد|پاس ورڈ|პაროლი|գաղտնաբառ`,
  },
  {
    kind: "code",
    stems: `geheimzahl|(?:sicherheits|bestätigungs|zugangs|einmal|wiederherstellungs|tür)code|pin-?[ck]od|prüfziffer|пин-?код`,
    words: `pin|puk|[th]?otp|(?:2fa|mfa)(?! code)|cv[cv]2?|ssn|iban|social security number|combination|code(?=:| is| was| (?:from|they|I|we|you|that|sent) )|código(?=:| es| é)|код|digits on the back|authenticator|(?:card|account|routing|passport) number|
      (?:2fa|mfa|verification|security|recovery|backup|access|auth|authenticator|authentication|authori[sz]ation|confirmation|one[ -]time|sms|login|unlock|door|gate|alarm|safe|lock|reset|scratch|pairing|activation|secret|two[ -]factor|emergency|device|invite|digit)[ _-]codes?|
      c[óo]digos? de (?:verifica|seguran|seguri|acces|acess|recupera|respaldo)[a-zçãóo]*|codes? (?:de (?:vérification|sécurité|secours|récupération)|secret|d'accès|confidentiel)|
      codice (?:di (?:verifica|sicurezza|accesso)|segreto)|пин|код (?:подтверждения|доступа|из смс)`,
    unspaced: "验证码|驗證碼|安全码|恢复码|暗証番号|認証コード|確認コード|인증 ?(?:번호|코드)",
  },
  {
    kind: "key",
    stems: "schl[üu]ssel|sleutel|nyckel|nøkkel|nøgle|geheimnis|anahtar|ключ|токен|секрет|κλειδί",
    words: `(?:api)?keys?|tokens?|secrets?|credential|cookie|stringdata|licen[cs]e|serial|seed|jeton|cl[ée]f?|llave|chave|chiave|klucz|klíč|avain|kulcs|kunci|
      secreto|segredo|segreto|khóa`,
    unspaced:
      "密钥|秘钥|密鑰|金鑰|私钥|令牌|トークン|シークレット|キー|鍵|토큰|시크릿|키(?=[는가: ])|مفتاح|מפתח|कुंजी|टोकन",
  },
];

/** Spelled out, since `\p{L}` and the flag that it needs make the search several times slower. */
const LETTER = "[a-zÀ-ɏͰ-ӿḀ-ỿ]";

const LETTER_AT_END = new RegExp(`${LETTER}$`, "i");

/** Three groups for each kind. Whether a word begins where it is found is tested afterwards, which takes half the time. */
const LABEL = new RegExp(
  LABELS.map(
    ({ stems, words, unspaced }) =>
      `((?:${stems})(?!less)${LETTER}{0,5})(?!${LETTER})|(${words})(?!${LETTER})|(${unspaced})`,
  )
    .join("|")
    .replace(/\n */g, ""),
  "gi",
);

/** Labels that as often mean something else: tests pass, versions are pinned, and maps have keys. */
const VAGUE =
  /^(?:pass|pwd|parole|credentials?|creds|combination|pin|2fa|mfa|code|c[óo]digo|код|mnemonic|words|(?:12|24).words?|keys?|tokens?|secrets|seed|serial|licen[cs]e|cookie|stringdata)$/i;
/** The words before such a label that settle it: "API key", "my pin", "user bob pass". */
const SETTLED_BY: Record<LabelKind, RegExp> = {
  password: /(?:user(?:name)?|login|ssid|wi-?fi):? \S+ (?:and )?$|\b(?:my|db|admin|root|wi-?fi) $/i,
  code: /\b(?:my|the|your|card|sim|bank|phone|safe|lock) (?=pin|combination)/i,
  key: /\b(?:api|access|auth|bearer|bot|secret|private|signing|encryption|master|licen[cs]e|product|recovery|session|refresh|deploy|admin)[ -]$/i,
  phrase: /\b(?:my|wallet) $/i,
};

function isSure(kind: LabelKind, name: string, before: string): boolean {
  return (
    name === "PIN" || !VAGUE.test(name) || SETTLED_BY[kind].test(kind === "code" ? before.slice(-6) + name : before)
  );
}

export function labelsIn(text: string): Label[] {
  const labels: Label[] = [];
  LABEL.lastIndex = 0;
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const { 0: name, index: start } = match;
    const group = match.indexOf(name, 1) - 1;
    const kind = LABELS[Math.floor(group / 3)]?.kind ?? "key";
    const before = textBefore(text, start, 40);
    if (group % 3 === 1 && LETTER_AT_END.test(before.slice(-1))) continue;
    labels.push({ kind, name, start, end: LABEL.lastIndex, isSure: isSure(kind, name, before) });
  }
  return labels;
}
