const END = { signature: 0x06054b50, size: 22, directoryAt: 16 };
/** Lies just before the end record, if the zip is too large for that alone. */
const ZIP64_LOCATOR = { signature: 0x07064b50, size: 20, endAt: 8 };
const ZIP64_END = { directoryAt: 48 };
const ENTRY = { signature: 0x02014b50, size: 46, checksum: 16, tailLengths: [28, 30, 32] };

/** The CRC-32 of each entry, in the order of the zip's directory. fflate neither checks nor tells them. */
export function checksumsIn(zip: Uint8Array): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const checksums: number[] = [];
  let at = directoryStart(view);
  while (view.getUint32(at, true) === ENTRY.signature) {
    checksums.push(view.getInt32(at + ENTRY.checksum, true));
    at += ENTRY.tailLengths.reduce((size, field) => size + view.getUint16(at + field, true), ENTRY.size);
  }
  return checksums;
}

function directoryStart(view: DataView): number {
  let end = view.byteLength - END.size;
  while (view.getUint32(end, true) !== END.signature) end--;

  const locator = end - ZIP64_LOCATOR.size;
  if (locator < 0 || view.getUint32(locator, true) !== ZIP64_LOCATOR.signature)
    return view.getUint32(end + END.directoryAt, true);
  const zip64End = Number(view.getBigUint64(locator + ZIP64_LOCATOR.endAt, true));
  return Number(view.getBigUint64(zip64End + ZIP64_END.directoryAt, true));
}
