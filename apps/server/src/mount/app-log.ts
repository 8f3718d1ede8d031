import { Logger } from '@nestjs/common';
import { z } from 'zod';
import type { Log } from '@app/engine';
import { createLog } from '../log.js';

const lineSchema = z.looseObject({ level: z.enum(['info', 'warn', 'error']), msg: z.string() });

/** Writes through the app's own logger. */
export function appLog(): Log {
  const logger = new Logger('Countersign');
  return createLog({
    write(line) {
      const { level, msg, time: _time, ...fields } = lineSchema.parse(JSON.parse(line));
      logger[level === 'info' ? 'log' : level](
        Object.keys(fields).length > 0 ? `${msg} ${JSON.stringify(fields)}` : msg,
      );
    },
  });
}
