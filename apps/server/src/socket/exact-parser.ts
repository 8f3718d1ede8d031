import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';
import { parseMarked } from '@app/protocol';

class ExactDecoder extends Decoder {
  /** Of the packet under way. Its binary parts, if it has any, follow it. */
  private text = '';

  constructor() {
    super();
    // The first listener, so the server's own gets the packet as this one leaves it.
    this.on('decoded', ({ type, data }: Packet) => {
      if (type === PacketType.EVENT && data) parseMarked(this.text.slice(this.text.indexOf('[')), data);
    });
  }

  override add(chunk: unknown): void {
    if (typeof chunk === 'string') this.text = chunk;
    super.add(chunk);
  }
}

/** socket.io's own wire format, with an event's numbers read as those of an HTTP body are. */
export const exactParser = { Encoder, Decoder: ExactDecoder };
