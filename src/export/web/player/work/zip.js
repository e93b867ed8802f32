// Writes and reads a ZIP file of texts. A browser has no function for this.

/** @typedef {Map<string, string>} Texts By their files' names. */

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const NAMES_ARE_UTF8 = 0x800;
/** 1 January 1980, which is the earliest. */
const DATE = 0x21;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @type {(value: number) => number[]} */
const twoBytes = (value) => [value & 255, (value >>> 8) & 255];
/** @type {(value: number) => number[]} */
const fourBytes = (value) => [...twoBytes(value), ...twoBytes(value >>> 16)];

/** The files are stored as they are, with no compression. @param {Texts} texts */
export function zip(texts) {
  /** @type {number[]} */
  let files = [];
  const directory = [];
  for (const [fileName, text] of texts) {
    const name = new TextEncoder().encode(fileName);
    const bytes = new TextEncoder().encode(text);
    const version = twoBytes(20);
    const description = [
      ...version,
      ...[NAMES_ARE_UTF8, 0, 0, DATE].flatMap(twoBytes), // the flags, the method, the time and the date
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(fourBytes),
      ...[name.length, 0].flatMap(twoBytes),
    ];
    const noAttributes = Array(10).fill(0);
    directory.push(
      ...fourBytes(DIRECTORY_ENTRY),
      ...version,
      ...description,
      ...noAttributes,
      ...fourBytes(files.length),
      ...name,
    );
    files = [...files, ...fourBytes(LOCAL_HEADER), ...description, ...name, ...bytes];
  }
  const counts = [0, 0, texts.size, texts.size].flatMap(twoBytes);
  const end = [
    ...fourBytes(DIRECTORY_END),
    ...counts,
    ...fourBytes(directory.length),
    ...fourBytes(files.length),
    ...twoBytes(0),
  ];
  return new Uint8Array([...files, ...directory, ...end]);
}

/** Each name loses its folders. It throws if the file is no ZIP file. @type {(buffer: ArrayBuffer) => Promise<Texts>} */
export async function unzip(buffer) {
  const view = new DataView(buffer);
  const two = (/** @type {number} */ place) => view.getUint16(place, true);
  const four = (/** @type {number} */ place) => view.getUint32(place, true);
  let end = buffer.byteLength - 22;
  while (four(end) !== DIRECTORY_END) end--;

  const texts = new Map();
  let entry = four(end + 16);
  while (four(entry) === DIRECTORY_ENTRY) {
    const isCompressed = two(entry + 10) !== 0;
    const size = four(entry + 20);
    const nameLength = two(entry + 28);
    const header = four(entry + 42);
    const path = new TextDecoder().decode(buffer.slice(entry + 46, entry + 46 + nameLength));
    const start = header + 30 + two(header + 26) + two(header + 28);
    const stored = new Blob([buffer.slice(start, start + size)]).stream();
    const text = await new Response(
      isCompressed ? stored.pipeThrough(new DecompressionStream("deflate-raw")) : stored,
    ).text();
    const name = path.split("/").pop();
    if (name && !name.startsWith(".")) texts.set(name, text);
    entry += 46 + nameLength + two(entry + 30) + two(entry + 32);
  }
  return texts;
}
