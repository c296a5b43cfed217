import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import dbus, { type Message, type MessageBus } from '@particle/dbus-next';
import type { Deadline } from '../../../rig/base/deadline.js';
import { blocked } from '../../../rig/base/fault.js';
import type { ProgramPaths } from '../programs.js';
import type { Services } from '../service.js';

export const registryName = 'org.a11y.atspi.Registry';

// No service folders, so the bus starts no daemon, and an app cannot hand its launch to another instance.
const configuration = `<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <auth>EXTERNAL</auth>
  <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>
  <limit name="max_replies_per_connection">200000</limit>
</busconfig>
`;

export interface Call {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
  /** Whether all values of the reply are wanted, as a list. */
  wantsAll?: boolean;
}

/** An error that the other side gave as its answer. */
export class BusError extends Error {
  constructor(
    readonly type: string,
    text: string,
  ) {
    super(text);
  }
}

/** A private bus, which serves as both the session bus and the accessibility bus. */
export class Bus {
  private broken?: Error;

  private constructor(
    private readonly connection: MessageBus,
    readonly address: string,
  ) {
    connection.on('error', () => {
      this.broken = blocked("The rig's D-Bus daemon stopped. That is no fault of the app: run it again.");
    });
    connection.addMethodHandler((message: Message) => this.announce(message));
  }

  static async start(
    services: Services,
    paths: ProgramPaths,
    scratch: string,
    env: Record<string, string>,
    deadline: Deadline,
  ): Promise<Bus> {
    const [socket, file] = [join(scratch, 'bus'), join(scratch, 'bus.conf')];
    await writeFile(file, configuration);
    const address = `unix:path=${socket}`;
    const args = [
      `--config-file=${file}`,
      `--address=${address}`,
      '--nofork',
      '--nopidfile',
      '--nosyslog',
      '--print-address',
    ];
    await services.start({ file: paths.dbus, args, env }, deadline);

    const bus = new Bus(dbus.sessionBus({ busAddress: address }), address);
    services.host.journal.defer(() => bus.connection.disconnect());
    await deadline.race(bus.connection.requestName('org.a11y.Bus', 0), {
      unmet: 'The bus did not answer',
      status: 'blocked',
    });
    await services.start({ file: paths.registry, env: { ...env, ...bus.variables } }, deadline, () =>
      bus.askDaemon('NameHasOwner', registryName),
    );
    return bus;
  }

  get variables(): Record<string, string> {
    return { DBUS_SESSION_BUS_ADDRESS: this.address };
  }

  /** The first value of the reply. */
  async call<T>(call: Call): Promise<T> {
    if (this.broken) throw this.broken;
    try {
      const values = (await this.connection.call(new dbus.Message(call)))?.body;
      return (call.wantsAll ? values : values?.[0]) as T;
    } catch (error) {
      throw error instanceof dbus.DBusError ? new BusError(error.type, error.text) : error;
    }
  }

  askDaemon<T>(member: string, name: string): Promise<T> {
    const daemon = 'org.freedesktop.DBus';
    return this.call({
      destination: daemon,
      path: '/org/freedesktop/DBus',
      interface: daemon,
      member,
      signature: 's',
      body: [name],
    });
  }

  /** `detail` is the signal's first value. */
  async onSignal(
    wanted: { interface: string; member: string; detail: string },
    listener: (signal: { sender: string; path: string; body: unknown[] }) => void,
  ): Promise<void> {
    this.connection.on('message', (message: Message) => {
      const isWanted = message.interface === wanted.interface && message.member === wanted.member;
      if (isWanted && message.body[0] === wanted.detail) listener(message);
    });
    await this.askDaemon(
      'AddMatch',
      `interface='${wanted.interface}',member='${wanted.member}',arg0='${wanted.detail}'`,
    );
  }

  /** Tells toolkits that accessibility is on, and on this bus. A desktop has a launcher and a second daemon for that. */
  private announce(message: Message): boolean {
    if (message.path !== '/org/a11y/bus') return false;
    // AccessKit waits for a screen reader.
    const on = new dbus.Variant('b', true);
    const status = { IsEnabled: on, ScreenReaderEnabled: on };
    const replies: Record<string, [signature: string, value: unknown]> = {
      GetAddress: ['s', this.address],
      GetAll: ['a{sv}', status],
      Get: ['v', on],
    };
    const reply = replies[message.member];
    if (reply) this.connection.send(dbus.Message.newMethodReturn(message, reply[0], [reply[1]]));
    return reply !== undefined;
  }
}
