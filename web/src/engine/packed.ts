// The files inside the page. They are gzipped, and written in base 85, which is shorter than 64.

/** The digits run from `(` to `}`, without `<`. */
const [FIRST, SKIPPED] = [40, 60];

/** Four bytes make five digits, and a shorter end makes as many fewer. */
export function encode(bytes: Uint8Array): string {
  const digits = new Uint8Array(5 * Math.ceil(bytes.length / 4));
  for (let group = 0; 4 * group < bytes.length; group++) {
    let number = 0;
    for (let at = 4 * group; at < 4 * group + 4; at++) number = 256 * number + (bytes[at] ?? 0);
    for (let at = 5 * group + 4; at >= 5 * group; at--, number = Math.floor(number / 85)) {
      const code = FIRST + (number % 85);
      digits[at] = code + Number(code >= SKIPPED);
    }
  }
  return new TextDecoder().decode(digits.subarray(0, Math.ceil(1.25 * bytes.length)));
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  const digits = new TextEncoder().encode(text);
  const bytes = new DataView(new ArrayBuffer(4 * Math.ceil(digits.length / 5)));
  for (let group = 0; 5 * group < digits.length; group++) {
    let number = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      const code = digits[at] ?? FIRST + 85;
      number = 85 * number + code - FIRST - (code > SKIPPED ? 1 : 0);
    }
    bytes.setUint32(4 * group, number);
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((4 * digits.length) / 5));
}

export function unpacked(id: string): Response {
  const packed = new Blob([decode(document.getElementById(id)?.textContent ?? "")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}
