import { expect, test } from "vitest";
import { findSecrets, redact } from "../../src/redact/index.ts";

const texts = (list) =>
  list
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("⇥", "\t"));
const HEX = "9c1e7a40b35d82f6e04a71c9d3b58f26";

/** Each secret stands between ⟦ and ⟧. */
const MARKED = texts(`
  username kim password ⟦marigold⟧
  TOTP seed: ⟦KRSXGZLDOJSXIYLMNF2A⟧
  log in with the password ⟦marigold⟧ and look around
  Password: ⟦purple monkey dishwasher⟧
  the passphrase is ⟦correct otter lantern staple⟧
  passphrase for the backup disk: ⟦my dog has fleas⟧
  mail app password: ⟦abcd efgh ijkl mnop⟧
  I changed the password to ⟦marigold⟧
  the wifi password is "⟦tea for two⟧"
  **Password:** ⟦marigold⟧
  pw: ⟦marigold⟧
  user: kim pass: ⟦marigold⟧
  password (staging) - ⟦marigold⟧
  the password I set yesterday on the box, ⟦Autumn2031⟧, fails
  the old password was ⟦Autumn2031⟧ and the new one is ⟦Spring2032⟧
  Mein Datenbankpasswort lautet ⟦sonnenblume⟧
  Kennwort für den Server: ⟦Herbst2031⟧
  la contraseña del servidor es ⟦mariposa⟧
  le mot de passe est ⟦tournesol⟧
  mot de passe : ⟦tournesol bleu⟧
  a senha do banco é ⟦girassol⟧
  la password è ⟦girasole⟧
  hasło to ⟦Jesien2031⟧
  wachtwoord: ⟦zonnebloem⟧
  lösenordet är ⟦solros77⟧
  şifrem ⟦Sonbahar31⟧
  пароль от базы: ⟦ромашка⟧
  Пароль ⟦Osen2031⟧
  密码是⟦qiutian2031⟧请登录
  数据库密码：⟦qiutian⟧
  パスワードは⟦himawari⟧です
  비밀번호는 ⟦gaeul2031⟧입니다
  كلمة المرور: ⟦kharif2031⟧
  पासवर्ड ⟦patjhad2031⟧ है
  mật khẩu là ⟦muathu2031⟧
  DB_SENHA=⟦girassol⟧ make
  ⟦Autumn2031⟧ is the admin password
  ⟦marigold⟧ is my password
  use ⟦marigold⟧ as the password
  ⟦Autumn2031⟧ <- password
  ⟦7301⟧ is my PIN
  ⟦${HEX}⟧ (API key)
  | host | user | password |⏎|---|---|---|⏎| a | kim | ⟦marigold⟧ |⏎| b | lee | ⟦two words⟧ |
  | Setting | Value |⏎|---|---|⏎| User | kim |⏎| Password | ⟦marigold⟧ |
  name,password,role⏎kim,⟦marigold⟧,staff⏎lee,⟦Autumn2031⟧,staff
  Benutzer;Passwort⏎kim;⟦sonnenblume⟧
  user⇥pin⏎kim⇥⟦7301⟧
  SERVICE   API KEY⏎maps      ⟦${HEX}⟧
  db:⏎  password: >-⏎    ⟦marigold⟧⏎    ⟦second line⟧⏎  port: 5432
  api_token: |⏎  ⟦plainword⟧
  - name: DB_PASSWORD⏎  value: ⟦Autumn2031⟧
  Password:⏎⟦marigold⟧
  here is the password for the router⏎⟦Autumn2031⟧
  my key is below:⏎⏎\`\`\`⏎⟦${HEX}⟧⏎\`\`\`
  pay with ⟦4111 1111 1111 1111⟧ cvv ⟦737⟧
  ⟦5500-0000-0000-0004 04/31 737⟧
  amex ⟦3782 822463 10005⟧, security code ⟦7301⟧
  card ⟦4000123412341235⟧
  recovery phrase is ⟦acid banner cradle dove elbow fossil gadget hazel ivory jungle kiwi lumber⟧
  ⟦acid banner cradle dove elbow fossil gadget hazel ivory jungle kiwi lumber⟧
  Seed words:⏎1. ⟦acid⏎2. banner⏎3. cradle⏎4. dove⏎5. elbow⏎6. fossil⟧
  PIN ⟦7301⟧
  the pin for my sim card is ⟦7301⟧
  the 2FA code is ⟦730 194⟧
  OTP: ⟦730194⟧
  验证码⟦730194⟧
  door code ⟦7301⟧#
  backup codes: ⟦a7f3k-9x2mq⟧, ⟦b8g4l-0y3nr⟧, ⟦c9h5m-1z4os⟧
  Recovery codes:⏎- ⟦7301 9482⟧⏎- ⟦1185 2096⟧
  TOTP secret ⟦JBSW3Y2DPE7HPK3P⟧
  SSN ⟦078-05-1120⟧
  licence key ⟦X7K2P-9QW4M-B3N8V-T6Y1R⟧
  the key for the weather service is ⟦${HEX}⟧
  der API-Schlüssel ist ⟦${HEX}⟧
  токен бота ⟦${HEX}⟧
  the client secret is ⟦Autumn2031⟧
  acme auth ⟦${HEX}⟧
  acme login --relogin ⟦${HEX}0a1b2c3d⟧
  curl "https://example.com/v1?city=Rome&k=⟦${HEX}⟧&units=si"
  schtasks /create /ru kim /rp ⟦marigold⟧
  cmdkey /add:box /user:kim /pass:⟦marigold⟧
  the login is kim/⟦Autumn2031⟧
  the password we use for all test accounts is ⟦butterfly⟧
  sudo password ⟦tigerlily⟧
  change the password from ⟦marigold⟧ to ⟦tigerlily⟧
  creds are kim / ⟦marigold⟧
  密码：⟦芝麻开门⟧
  the code they texted me is ⟦730194⟧
  the signing secret is ⟦purple elephant⟧
  passwords:⏎  kim: ⟦marigold⟧⏎  lee: ⟦tigerlily⟧
  npm publish --otp ⟦730194⟧
  this should do it: ⟦Rk4wT9bLx2Qn7Vc3⟧`);

const SURVIVORS = texts(`
  fix the password form
  the password form is broken on mobile
  add a password reset flow and a password strength meter
  Password reset
  the password is stored in the keychain
  the password is too short
  Password must be 12 characters long
  sign in with password authentication
  password: required
  the token refresh broke in commit ${HEX}0a1b2c3d
  fix auth in ${HEX}0a1b2c3d
  rotate the key, see 3f2a9c1 and v2.14.0
  the primary key is user_id and the sort key is created_at
  we used 120000 tokens in 2031
  all 1532 tests pass on Win32 and ES2022
  pin react to 18.2.0 and pin the action to ${HEX}0a1b2c3d
  the PIN field takes 4 digits
  the OTP expires after 300 seconds
  Das Passwort ist falsch
  密码重置页面有问题
  | Test | Pass |⏎|---|---|⏎| cart | yes |
  | Key | Action |⏎|---|---|⏎| Enter | submit |
  | field | type |⏎|---|---|⏎| password | string |
  password:⏎  type: string⏎  minLength: 8
  function login(user, password) {⏎  return check(user, password);
  curl "https://example.com/compare?sha=${HEX}&page=2"
  msbuild /p:Configuration=Release
  gh run view 21893456712 at 1767225600000000
  --- PASS: TestRun_SSHDockerSync (6.15s)
  the account has passwordless sudo
  | What | How |⏎|---|---|⏎| Hashed passwords | by their shape |⏎| Tables | by their heading |
  exit code: 137
  add a password meter
  git cat-file -t ${HEX}0a1b2c3d
  seed the database with 5000 rows
  please check that every test still passes after you move these files over
  the secret is in the vault under deploy/prod`);

test.each(MARKED)("what its context marks goes from %j", (marked) => {
  const text = marked.replace(/[⟦⟧]/g, "");
  const result = redact(text);
  expect(result.replace(/<redacted:[a-z-]+>/g, "§").replace("1. §", "§")).toBe(
    marked.replace(/⟦[^⟧]*⟧/g, "§").replace("1. §", "§"),
  );
  expect(findSecrets(result)).toEqual([]);
});

test.each(SURVIVORS)("%j survives", (text) => expect(redact(text)).toBe(text));

test("a note that says such things can still be read", () => {
  expect(
    findSecrets("Kennwort: Herbst2031\nPIN 7301\ncard 4111 1111 1111 1111\npassword,name\nAutumn2031,lee"),
  ).toEqual([]);
});
