import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** The SDK's own client, on a server that Node starts with these arguments. */
export async function connectMcp(args: string[], env: Record<string, string>, cwd?: string) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, cwd, stderr: 'ignore' }),
  );
  return {
    client,
    close: () => client.close(),
    call: async (name: string, input: Record<string, unknown>) => {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError };
    },
  };
}
