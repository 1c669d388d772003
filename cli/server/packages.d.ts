// These ship no types, and this is all that we use of them.

declare module "send" {
  import type { IncomingMessage } from "node:http";
  import type { Stream } from "node:stream";
  export default function send(
    request: IncomingMessage,
    path: string,
    options: { root: string; dotfiles: "allow" },
  ): Stream;
}

declare module "ws" {
  import type { EventEmitter } from "node:events";
  import type { IncomingMessage } from "node:http";
  import type { Duplex } from "node:stream";
  export interface WebSocket extends EventEmitter {
    send(text: string): void;
    terminate(): void;
  }
  export class WebSocketServer {
    constructor(options: { noServer: true });
    handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer, then: (socket: WebSocket) => void): void;
  }
}
