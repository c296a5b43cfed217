import { sum } from 'simple-statistics';
import { type Connection, isProtocolError } from './connection.js';

export const clientPid = 2;

type Holding = { bytes: number; resources: number };

/** By PID, the bytes of each client's pixmaps, and how many windows, pictures and the like it has. */
export async function holdingsOf({ ask, resource }: Connection): Promise<Map<number, Holding>> {
  const holdings = new Map<number, Holding>();
  const clients = await ask<{ client: number; value: number[] }[]>((done) =>
    resource.QueryClientIds([{ client: 0, mask: clientPid }], done),
  );
  for (const { client, value } of clients) {
    try {
      const [pid = 0, bytes] = [value[0], await ask<number>((done) => resource.QueryClientPixmapBytes(client, done))];
      const kinds = await ask<{ count: number }[]>((done) => resource.QueryClientResources(client, done));
      const known = holdings.get(pid) ?? { bytes: 0, resources: 0 };
      holdings.set(pid, {
        bytes: known.bytes + bytes,
        resources: known.resources + sum(kinds.map(({ count }) => count)),
      });
    } catch (error) {
      // A client that has just left holds nothing.
      if (!isProtocolError(error)) throw error;
    }
  }
  return holdings;
}
