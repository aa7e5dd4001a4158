/** The native binary of Hugging Face's tokenizers for each VS Code target platform. */
export const NATIVE_BINARIES: Record<string, string> = {
  'win32-x64': 'tokenizers.win32-x64-msvc.node',
  'win32-arm64': 'tokenizers.win32-arm64-msvc.node',
  'darwin-x64': 'tokenizers.darwin-x64.node',
  'darwin-arm64': 'tokenizers.darwin-arm64.node',
  'linux-x64': 'tokenizers.linux-x64-gnu.node',
  'linux-arm64': 'tokenizers.linux-arm64-gnu.node',
  'alpine-x64': 'tokenizers.linux-x64-musl.node',
  'alpine-arm64': 'tokenizers.linux-arm64-musl.node',
};

export function getHostTarget(): string {
  const getGlibcVersion = () =>
    (process.report.getReport() as { header: { glibcVersionRuntime?: string } }).header.glibcVersionRuntime;
  const isAlpine = process.platform === 'linux' && !getGlibcVersion();
  return `${isAlpine ? 'alpine' : process.platform}-${process.arch}`;
}
