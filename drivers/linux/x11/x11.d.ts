// The package has no types. These cover the part that the driver uses.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';
  import type { Socket } from 'node:net';

  /** Returning true marks an error as handled. */
  export type Callback<T> = (error: Error | null | undefined, reply: T) => boolean | undefined;

  /** `at` is the driver's own addition. */
  export type XEvent = { at: number } & (
    | { name: 'MapNotify'; wid: number; overrideRedirect: boolean }
    | { name: 'UnmapNotify' | 'DestroyNotify' | 'FocusIn'; wid: number }
    | {
        name: 'ConfigureNotify';
        wid1: number;
        aboveSibling: number;
        x: number;
        y: number;
        width: number;
        height: number;
      }
    | { name: 'DamageNotify'; time: number; area: { x: number; y: number; w: number; h: number } }
    | { name: 'ClientMessage'; wid: number; message_type: number; data: number[] }
    | { name: 'PropertyNotify'; wid: number; atom: number; state: number }
    | { name: 'MappingNotify' }
    | ({ name: 'SelectionRequest' } & Transfer)
    | ({ name: 'SelectionNotify' } & Transfer)
  );

  export type Transfer = Record<'time' | 'requestor' | 'selection' | 'target' | 'property', number>;

  export type Property = { type: number; data: Buffer };

  export interface XTest {
    KeyPress: number;
    KeyRelease: number;
    ButtonPress: number;
    ButtonRelease: number;
    MotionNotify: number;
    FakeInput(type: number, detail: number, delay: number, root: number, x: number, y: number): void;
  }

  export interface XResource {
    QueryClientIds(
      specs: { client: number; mask: number }[],
      callback: Callback<{ client: number; value: number[] }[]>,
    ): void;
    QueryClientPixmapBytes(client: number, callback: Callback<number>): void;
    QueryClientResources(client: number, callback: Callback<{ count: number }[]>): void;
  }

  export interface Composite {
    Redirect: { Automatic: number };
    RedirectSubwindows(window: number, update: number): void;
  }

  export interface Damage {
    ReportLevel: { RawRectangles: number };
    Create(id: number, drawable: number, level: number): void;
  }

  export interface Shm {
    Attach(id: number, segment: number, readOnly: boolean, callback: Callback<void>): void;
    GetImage(
      drawable: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      format: 2,
      id: number,
      offset: number,
      callback: Callback<unknown>,
    ): void;
  }

  export interface XRecord {
    CS: { AllClients: number };
    Category: { StartOfData: number };
    CreateContext(
      id: number,
      header: 0,
      clients: number[],
      ranges: { deviceEvents: { first: number; last: number } }[],
    ): void;
    EnableContext(
      id: number,
      onData: (reply: { category: number; data: Buffer }) => void,
      onEnd: Callback<unknown>,
    ): void;
    DisableContext(id: number): void;
  }

  export interface Extensions {
    xtest: XTest;
    res: XResource;
    composite: Composite;
    damage: Damage;
    shm: Shm;
    record: XRecord;
  }

  /** The client's requests that take a callback after these arguments, each with what that is given. */
  export interface Queries {
    InternAtom(onlyIfExists: boolean, name: string): number;
    QueryPointer(window: number): { rootX: number; rootY: number };
    QueryTree(window: number): { parent: number; children: number[] };
    TranslateCoordinates(from: number, to: number, x: number, y: number): { child: number };
    GetGeometry(window: number): { xPos: number; yPos: number; width: number; height: number };
    GetWindowAttributes(window: number): { allEventMasks: number };
    GetProperty(remove: 0 | 1, window: number, name: number, type: 0, offset: 0, words: number): Property;
    ChangeProperty(mode: 0, window: number, name: number, type: number, bits: 8 | 32, data: Buffer | number[]): void;
    GetInputFocus(): { focus: number };
    GetKeyboardMapping(first: number, count: number): number[][];
    GetImage(format: 2, window: number, x: number, y: number, w: number, h: number, planes: number): { data: Buffer };
  }

  type Colour = Record<'R' | 'G' | 'B', number>;

  export interface Client extends EventEmitter, Record<keyof Queries, (...values: unknown[]) => void> {
    atoms: Record<string, number>;
    require<Name extends keyof Extensions>(name: Name, callback: Callback<Extensions[Name]>): void;
    AllocID(): number;
    flush(callback: () => void): void;
    ChangeWindowAttributes(window: number, values: { eventMask: number } | { cursor: number }): void;
    OpenFont(id: number, name: string): void;
    CreateGlyphCursor(
      id: number,
      font: number,
      maskFont: number,
      glyph: number,
      mask: number,
      fore: Colour,
      back: Colour,
    ): void;
    SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], eventMask: 0): void;
    SetInputFocus(window: number, revertTo: number): void;
    RaiseWindow(window: number): void;
    ConfigureWindow(window: number, values: Partial<Record<'x' | 'y' | 'width' | 'height', number>>): void;
    CreateWindow(id: number, parent: number, x: number, y: number, width: number, height: number): void;
    MapWindow(window: number): void;
    UnmapWindow(window: number): void;
    SetSelectionOwner(owner: number, selection: number): void;
    ConvertSelection(requestor: number, selection: number, target: number, property: number): void;
    SendEvent(to: number, propagates: 0, eventMask: 0, event: Transfer & { name: 'SelectionNotify' }): void;
    GrabServer(): void;
    UngrabServer(): void;
    ChangeKeyboardMapping(first: number, perKeycode: number, keysyms: number[]): void;
  }

  export interface Display {
    client: Client;
    vendor: string;
    release: number;
    min_keycode: number;
    max_keycode: number;
    screen: { root: number }[];
  }

  export interface Options {
    display: string;
    stream: Socket;
    auth: { name: string; data: string };
    bufferRequests: boolean;
  }

  const x11: {
    createClient(options: Options, callback: Callback<Display>): Client;
    eventMask: Record<
      'SubstructureNotify' | 'SubstructureRedirect' | 'StructureNotify' | 'PropertyChange' | 'FocusChange',
      number
    >;
  };
  export default x11;
}
