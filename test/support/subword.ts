import { createServer } from 'node:http';

const createSpecialToken = (content: string, id: number) => ({
  id,
  content,
  single_word: false,
  lstrip: false,
  rstrip: false,
  normalized: false,
  special: true,
});

export const TINY_TERMS = '[PAD] [UNK] [CLS] [SEP] [MASK] the kite ##s wind ##y a need sail . , x ##x __proto__'.split(
  ' ',
);

/** A minimal BERT tokenizer. Its own truncation and padding must be ignored. */
export const TINY_BERT = {
  version: '1.0',
  truncation: { direction: 'Right', max_length: 4, strategy: 'LongestFirst', stride: 0 },
  padding: {
    strategy: { Fixed: 9 },
    direction: 'Right',
    pad_to_multiple_of: null,
    pad_id: 0,
    pad_type_id: 0,
    pad_token: '[PAD]',
  },
  added_tokens: TINY_TERMS.slice(0, 5).map(createSpecialToken),
  normalizer: {
    type: 'BertNormalizer',
    clean_text: true,
    handle_chinese_chars: true,
    strip_accents: null,
    lowercase: true,
  },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
  decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    max_input_chars_per_word: 100,
    vocab: Object.fromEntries(TINY_TERMS.map((term, id) => [term, id])),
  },
};
export const TINY_JSON = JSON.stringify(TINY_BERT);

export const COMMIT = 'c0ffee'.padEnd(40, '0');

async function startServer(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stopServer = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { address: `http://127.0.0.1:${server.address().port}`, stop: stopServer };
}

/** Starts a mock Hub and file server. A checkpoint's name selects the response, unless it is a key of `files`. */
export async function startHub(files: Record<string, string> = {}) {
  const requests = [];
  const storage = await startServer(({ headers }, response) => {
    requests.push({ name: 'storage', authorization: headers.authorization });
    response.end(TINY_JSON);
  });
  const hub = await startServer(({ url, headers: { authorization } }, response) => {
    const [, name] = /^\/(.*)\/resolve\/main\/tokenizer\.json$/.exec(url) ?? [];
    requests.push({ name, authorization });
    const sendError = (status, code) => response.writeHead(status, { 'x-error-code': code }).end();
    const sendHeaders = (body) =>
      response.writeHead(200, { 'x-repo-commit': COMMIT, 'content-length': Buffer.byteLength(body) });
    const sendBody = (body) => sendHeaders(body).end(body);
    const handlersByName = {
      'mock/tiny': () => sendBody(TINY_JSON),
      renamed: () => response.writeHead(307, { location: '/mock/large/resolve/main/tokenizer.json' }).end(),
      'mock/large': () => response.writeHead(302, { 'x-repo-commit': COMMIT, location: storage.address }).end(),
      'mock/gated': () => (authorization === 'Bearer let-me-in' ? sendBody(TINY_JSON) : sendError(401, 'GatedRepo')),
      'mock/no-file': () => sendError(404, 'EntryNotFound'),
      'mock/busy': () => response.writeHead(503).end(),
      'mock/cut-off': () => sendHeaders(TINY_JSON).write(TINY_JSON.slice(0, 100), () => response.socket.end()),
      'mock/stalled': () => sendHeaders(TINY_JSON).write(TINY_JSON.slice(0, 100)),
      'mock/malformed': () => sendBody('{"model": {"type": "BPE"}}'),
      'mock/login-page': () => response.end('<html>Log in</html>'),
      'mock/loop': () => response.writeHead(307, { location: url }).end(),
    };
    if (files[name]) sendBody(files[name]);
    else (handlersByName[name] ?? (() => sendError(401, 'RepoNotFound')))();
  });
  return { address: hub.address, requests, stop: () => Promise.all([hub.stop(), storage.stop()]) };
}

/** Returns environment variables that select only the Hub at `address`, and `home` as the cache directory. */
export const createHubEnvironment = (address: string, home: string) => ({
  HF_ENDPOINT: address,
  HF_HOME: home,
  HF_HUB_CACHE: '',
  HUGGINGFACE_HUB_CACHE: '',
  HF_HUB_OFFLINE: '',
  HF_TOKEN: '',
  HF_TOKEN_PATH: '',
  NO_PROXY: '127.0.0.1',
  no_proxy: '127.0.0.1',
});
