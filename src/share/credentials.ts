const ADDRESS = /https?:\/\/[^\s"]*[^\s".,)]/g;
/** Node's reason for not reaching an address follows it in brackets, and names the host again. */
const ADDRESS_AND_REASON = new RegExp(String.raw`${ADDRESS.source}( \([^)]*\))?`, 'g');

/** Traces name addresses in these two fields. Everything else is the text, the model's or the code's. */
function withAddresses<Value>(
  value: Value,
  change: (key: string, text: string) => string | undefined,
): Value {
  const json = JSON.stringify(value, (key, part: unknown) =>
    typeof part === 'string' && (key === 'endpoint' || key === 'message') ? change(key, part) : part,
  );
  return JSON.parse(json) as Value;
}

/** For an export. Dowser writes no key in a trace, but another program or an edit may have. */
export function withoutCredentials<Value>(value: Value): Value {
  const bare = (address: string) => address.replace(/(?<=^|\/\/)[^/]*@/, '').replace(/[?#].*/, '');
  return withAddresses(value, (key, text) => (key === 'endpoint' ? bare(text) : text.replace(ADDRESS, bare)));
}

/** For a link, which neither tells where the sender's server is nor can point the reader at one. */
export function withoutEndpoints<Value>(value: Value): Value {
  return withAddresses(value, (key, text) =>
    key === 'endpoint' ? undefined : text.replace(ADDRESS_AND_REASON, '[endpoint]'),
  );
}
