import { sum } from 'simple-statistics';
import { type Connection, ifGone } from './connection.js';

export const clientPid = 2;

type Holding = { bytes: number; resources: number };

/** By PID, the bytes of each client's pixmaps, and how many windows, pictures and the like it has. */
export async function holdingsOf({ ask, resource }: Connection): Promise<Map<number, Holding>> {
  const holdings = new Map<number, Holding>();
  const clients = await ask<{ client: number; value: number[] }[]>((done) =>
    resource.QueryClientIds([{ client: 0, mask: clientPid }], done),
  );
  for (const { client, value } of clients) {
    const bytes = await ask<number>((done) => resource.QueryClientPixmapBytes(client, done)).catch(ifGone);
    const kinds = await ask<{ count: number }[]>((done) => resource.QueryClientResources(client, done)).catch(ifGone);
    // A client that has just left holds nothing.
    if (bytes === undefined || !kinds) continue;
    const [pid = 0] = value;
    const known = holdings.get(pid) ?? { bytes: 0, resources: 0 };
    const resources = sum(kinds.map(({ count }) => count));
    holdings.set(pid, { bytes: known.bytes + bytes, resources: known.resources + resources });
  }
  return holdings;
}
