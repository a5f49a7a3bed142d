import {
  type Client,
  ClientState,
  CloseCode,
  ErrorCode,
  logger,
  type Room,
  RoomPlugin,
  ServerError,
} from "@colyseus/core";
import { interceptRoom } from "./colyseus/plugin-room.ts";
import { LagroomError } from "./error.ts";
import { Restart } from "./restart.ts";
import { provideWebSocket } from "./websocket.ts";

/**
 * The base of our room plugins. Colyseus wraps a plugin's hooks once for each room class, which runs them twice in some
 * subclasses and skips them beside `onUncaughtException`, and it has none for drops and reconnects. These hooks are
 * wired on the room instance instead, and run exactly once.
 */
export abstract class LagroomPlugin extends RoomPlugin {
  #room: Room | undefined;

  /** The plugin has its room. The room's `onCreate` has not run, so it may have no state yet. */
  protected attached?(): void;
  /** Before the room's `onJoin`. Throw to refuse the client. */
  protected joined?(client: Client, options: unknown): void;
  /** The client's connection has ended, whether or not it will come back. */
  protected dropped?(client: Client): void;
  /** Before the room's `onReconnect`. `client` is a new object with the old session id. */
  protected reconnected?(client: Client): void;
  /** After the room's `onLeave`: the client is gone for good. */
  protected left?(client: Client): void;
  /** After the room's `onDispose`. */
  protected disposed?(): void | Promise<void>;

  static {
    interceptRoom(this.prototype, {
      get() {
        return this.#room;
      },
      set(room) {
        this.attachTo(room);
      },
    });
  }

  /** Gives the plugin its room. Colyseus does this for the plugins that a room lists. */
  attachTo(room: Room): void {
    if (this.#room === room) return;
    if (this.#room)
      throw new Error(`A ${this.constructor.name} serves one room. Create it in the room's \`plugins\` field.`);
    this.#room = room;
    void provideWebSocket();
    const restart = Restart.of(room);
    const { onJoin, onDrop, onReconnect, onLeave, onDispose } = room;
    const gone = new WeakSet<Client>();
    const drop = (client: Client): void => {
      if (gone.has(client)) return;
      gone.add(client);
      this.guarded(() => this.dropped?.(client))();
    };

    room.onJoin = (client, options: unknown, auth: unknown) => {
      restart?.join(client, options);
      try {
        this.joined?.(client, options);
      } catch (error) {
        throw asRefusal(error);
      }
      return onJoin?.call(room, client, options, auth);
    };
    // Colyseus treats a room that has `onDrop` differently, so a room that lacks one is not given one.
    if (onDrop) {
      room.onDrop = (client, code) => {
        drop(client);
        return onDrop.call(room, client, code);
      };
    }
    room.onReconnect = (client) => {
      this.reconnected?.(client);
      return onReconnect?.call(room, client);
    };
    room.onLeave = async (client, code) => {
      drop(client);
      try {
        await onLeave?.call(room, client, code);
      } finally {
        if (client.state !== ClientState.RECONNECTED) this.guarded(() => this.left?.(client))();
      }
    };
    room.onDispose = async () => {
      try {
        await onDispose?.call(room);
      } finally {
        await this.disposed?.();
      }
    };
    this.attached?.();
  }

  /** Wraps a handler or a timer's task so that an error in it ends this room and not the process. */
  protected guarded<Args extends unknown[]>(task: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        task(...args);
      } catch (error) {
        endRoom(this.room, error);
      }
    };
  }
}

/** Colyseus logs the stack of any error but its own kind, and a client's mistake is no fault of the server. */
export function asRefusal(error: unknown): unknown {
  return error instanceof LagroomError ? new ServerError(ErrorCode.APPLICATION_ERROR, error.message) : error;
}

/** Logs an error that the room cannot recover from, and disconnects its clients. */
export function endRoom(room: Room, error: unknown): void {
  logger.error(`Room ${room.roomName} (${room.roomId}) ended after an error:`, error);
  // `disconnect` throws while the room is being created; such a room is disposed of when nobody joins it.
  Promise.resolve()
    .then(() => room.disconnect(CloseCode.WITH_ERROR))
    .catch((cause: unknown) => logger.error(cause));
}
