// What reviewing has found, kept so that no file is graded twice. All of it can be found again.

import { BUILD } from "../engine/client";
import type { MatchTable } from "../engine/matchTable";
import type { Upload } from "../engine/questions";
import type { Findings } from "../engine/types";
import { Shelf } from "../parts/shelf";

/** It holds only while its stamp is the one wanted. */
interface Result<T> {
  name: string;
  stamp: string;
  value: T;
}

const grades = new Shelf<Result<string>>("pipple.grades", "grades");
const findings = new Shelf<Result<Findings>>("pipple.findings", "findings");
const checksums = new WeakMap<object, string>();

/** FNV-1a. The browser's own digests are missing on a host without HTTPS. */
function checksum(of: Upload | MatchTable): string {
  let sum = checksums.get(of);
  if (!sum) {
    const bytes = "bytes" in of ? of.bytes : new TextEncoder().encode(of.text);
    const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
    checksums.set(of, (sum = `${of.name} ${bytes.length} ${hash}`));
  }
  return sum;
}

/** All that a result depends on. */
export const stampOf = (table: MatchTable, files: Upload[], players: string[] = []) =>
  JSON.stringify([BUILD, checksum(table), files.map(checksum), players]);

let byName: Promise<Map<string, Result<string>>> | undefined;

/** Reads the kept grades once, and throws away those of files that are gone. */
export const readGrades = (files: Upload[]) =>
  (byName ??= grades
    .all()
    .catch(() => [])
    .then((all) => {
      const names = new Set(files.map(({ name }) => name));
      void Promise.allSettled(
        all.filter(({ name }) => !names.has(name)).map(({ name }) => grades.delete(name)),
      );
      return new Map(all.map((result) => [result.name, result]));
    }));

export async function keptGrades(file: Upload, table: MatchTable): Promise<string | null> {
  const result = (await byName)?.get(file.name);
  return result?.stamp === stampOf(table, [file]) ? result.value : null;
}

export async function keepGrades(file: Upload, table: MatchTable, value: string) {
  const result = { name: file.name, stamp: stampOf(table, [file]), value };
  (await byName)?.set(file.name, result);
  await grades.put(result).catch(() => undefined);
}

/** They stay in memory, in case the file is put back. */
export const forgetResults = (files: Upload[]) =>
  Promise.allSettled([findings.delete("last"), ...files.map(({ name }) => grades.delete(name))]);

export async function keptFindings(stamp: string): Promise<Findings | undefined> {
  const [last] = await findings.all().catch(() => []);
  return last?.stamp === stamp ? last.value : undefined;
}

export const keepFindings = (stamp: string, value: Findings) =>
  findings.put({ name: "last", stamp, value }).catch(() => undefined);
