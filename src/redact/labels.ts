// The words by which people name a secret in prose, tables and notes, in the languages that they prompt in.

/** What a label announces: anything that a person chose, a generated string, digits, or a list of words. */
export type LabelKind = "password" | "key" | "code" | "phrase";

export interface Label {
  kind: LabelKind;
  start: number;
  end: number;
}

/** `stems` may be inflected or end a compound (`Datenbankpasswort`, `пароля`). `words` count only on their own. */
const LABELS: { kind: LabelKind; stems: string; words: string; unspaced: string }[] = [
  {
    kind: "phrase",
    stems: "mnemoni[ck]|mnémonique|mnemónic|seedphrase|wiederherstellungsphrase|сид-фраз|мнемони",
    words: `(?:seed|recovery|backup|wallet|secret|restore)[ _-](?:phrase|words)|wallet (?:seed|backup)|(?:12|24)[ -]words?|
      frase (?:semilla|semente|de recupera[a-zçãó]+)|phrase (?:de récupération|secrète)`,
    unspaced: "助记词|助記詞|シードフレーズ|ニーモニック|시드 ?문구|복구 ?구문",
  },
  {
    kind: "password",
    stems: `passwor[dt]|passphrase|passcode|kennwort|wachtwoord|contrase[ñn]a|contrasenya|l[öo]senord|adgangskode|kodeord|passord|
      salasana|jelsz[óa]|şifre|Şifre|lozink|slaptažod|lykilorð|nenosiri|zugangsdaten|парол|лозинк|κωδικ[όο]|συνθηματικ`,
    words: `passwd|pass[ -](?:word|phrase)|passw|pswd?|pwd?|p/w|pass|psk|mots? de passe|mdp|clave|senhas?|palavra[ -](?:passe|chave)|
      parol[aăei]?(?:sı|m)?|has[łl][oae]m?|hesl[oae]m?|geslo|parool|sifre[a-z]{0,4}|m[ậa]t kh[ẩa]u|(?:kata )?sandi(?:nya)?|kata laluan|
      (?:wi-?fi|wlan|wpa2?|network|pre-?shared) key|(?:secret|security) answer|(?:secret|magic|code) word|maiden name|credentials|creds|пасс`,
    unspaced: `密码|密碼|口令|パスワード|パスフレーズ|合言葉|비밀 ?번호|비번|암호(?!화)|패스워드|รหัสผ่าน|पासवर्ड|পাসওয়ার্ড|கடவுச்சொல்|
      סיסמ[האת]|كلمة (?:ال)?(?:مرور|سر)|رمز عبور|گذرواژه|پسورد|پاس ورڈ|პაროლი|գաղտնաբառ`,
  },
  {
    kind: "code",
    stems: `geheimzahl|(?:sicherheits|bestätigungs|zugangs|einmal|wiederherstellungs|tür)code|pin-?[ck]od|prüfziffer|пин-?код`,
    words: `pin|puk|[th]?otp|(?:2fa|mfa)(?! code)|cv[cv]2?|ssn|iban|social security number|combination|(?:card|account|routing|passport) number|
      (?:2fa|mfa|verification|security|recovery|backup|access|auth|authenticator|authentication|authori[sz]ation|confirmation|one[ -]time|sms|login|unlock|door|gate|alarm|safe|lock|reset|scratch|pairing|activation|secret|two[ -]factor|emergency|device|invite|digit)[ _-]codes?|
      c[óo]digos? de (?:verifica|seguran|seguri|acces|acess|recupera|respaldo)[a-zçãóo]*|codes? (?:de (?:vérification|sécurité|secours|récupération)|secret|d'accès|confidentiel)|
      codice (?:di (?:verifica|sicurezza|accesso)|segreto)|пин|код (?:подтверждения|доступа|из смс)`,
    unspaced: "验证码|驗證碼|安全码|恢复码|暗証番号|認証コード|確認コード|인증 ?(?:번호|코드)",
  },
  {
    kind: "key",
    stems: "schl[üu]ssel|sleutel|nyckel|nøkkel|nøgle|geheimnis|anahtar|ключ|токен|секрет|κλειδί",
    words: `(?:api)?keys?|tokens?|secrets?|credential|licen[cs]e|serial|seed|jeton|cl[ée]f?|llave|chave|chiave|klucz|klíč|avain|kulcs|kunci|
      secreto|segredo|segreto|khóa`,
    unspaced:
      "密钥|秘钥|密鑰|金鑰|私钥|令牌|トークン|シークレット|キー|鍵|토큰|시크릿|키(?=[는가: ])|مفتاح|מפתח|कुंजी|टोकन",
  },
];

/** Spelled out, since `\p{L}` and the flag that it needs make the search several times slower. */
const LETTER = "[a-zÀ-ɏͰ-ӿḀ-ỿ]";

const LABEL = new RegExp(
  LABELS.map(({ stems, words, unspaced }) =>
    `((?:${stems})${LETTER}{0,5}(?!${LETTER})|(?<!${LETTER})(?:${words})(?!${LETTER})|${unspaced})`.replace(
      /\n */g,
      "",
    ),
  ).join("|"),
  "gi",
);

export function labelsIn(text: string): Label[] {
  const labels: Label[] = [];
  LABEL.lastIndex = 0;
  for (let match = LABEL.exec(text); match; match = LABEL.exec(text)) {
    const group = match.findIndex((found, index) => index > 0 && found !== undefined);
    labels.push({ kind: LABELS[group - 1]?.kind ?? "key", start: match.index, end: LABEL.lastIndex });
  }
  return labels;
}

/** Labels that as often mean something else: tests pass, versions are pinned, and `pwd` prints a folder. */
export function isVague(label: string): boolean {
  return /^(?:pass|pwd|clave|parole|credentials|creds|combination|mnemonic|2fa|mfa|κωδικ.*|(?:12|24).words?)$/i.test(
    label,
  );
}
