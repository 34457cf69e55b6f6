import { expect, test } from "vitest";
import { possiblePasswords } from "../../src/redact/index.ts";

test.each([
  ["./tools/sync prod Summer2024", "Summer2024"],
  ["./tools/sync test hunter2", "hunter2"],
  ["make a && python load.py bob 'Tr0ub4dor&3'", "Tr0ub4dor&3"],
  ["npm run seed -- alice sunshine99", "sunshine99"],
  ["bin/fetch -x Hq7vN3mZp8Lw2Kd5", "Hq7vN3mZp8Lw2Kd5"],
  ["bin/fetch --with=BlueHorse42", "BlueHorse42"],
  ["X=l3tm31n ./up.sh", "l3tm31n"],
  ["./mirror bob:Winter-2023", "Winter-2023"],
  ["git pull; ./unlock Open!Sesame", "Open!Sesame"],
])("`%s` may hold a password", (command, word) => {
  expect(possiblePasswords(command)).toEqual([word]);
});

test.each([
  "./build.sh utf8 Win32 ES2022 x86_64 aarch64 python311 ubuntu2204 base64 sha256 ed25519",
  "./release v1.2.3 2.0.0-rc1 3f2a9c1 0b9d6c1e-52aa-4c1b-9d0e-3a1f5c7e9b2d 2024-01-05T10:00:00Z 300ms",
  "./check OAuth2Client Base64Encoder UserServiceTest TestIssue4821 test_login_2fa S3Bucket i18next",
  "./open feature/login-2024 fix-1234 PROJ-1234 report2024.csv worker01 react@18 shop#123 app:latest",
  "git checkout Summer2024 && rg Summer2024",
  "cargo test parses2024",
  "./deploy --tag Summer2024 --profile=Winter2023",
  './sync prod <redacted:password> $PASSWORD1 "${KEY2}" <name>',
])("`%s` holds none", (command) => {
  expect(possiblePasswords(command)).toEqual([]);
});
