import type { Reading } from "./reader.ts";

/** A record that is not as the host writes it costs only itself. */
export function readEach<T>(records: Iterable<T>, skip: Reading["skip"], read: (record: T) => void): void {
  for (const record of records) {
    try {
      read(record);
    } catch {
      skip("brokenLines");
    }
  }
}
