import { Controller, Res } from '@nestjs/common';
import type { Response } from 'express';
import type { RunInput, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';
import { RunIntake } from './run-intake.js';
import { RunStreams } from './run-streams.js';

@Controller()
export class AgUiController {
  constructor(
    private readonly intake: RunIntake,
    private readonly streams: RunStreams,
  ) {}

  /** A refusal comes before the stream, as on any route. */
  @Endpoint('POST /v1/ag-ui')
  async run(@Caller() user: User, @Input() input: RunInput, @Res() response: Response): Promise<void> {
    await this.streams.stream(await this.intake.take(user, input), response);
  }
}
