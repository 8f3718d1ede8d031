import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal, type User } from '@app/protocol';

const REQUESTS = 20_000;
const SECONDS = 10;

/** A ceiling on one user's requests and socket events at this node. It stops a runaway loop, not a busy client. */
@Injectable()
export class RequestLimiter {
  private readonly limiter = new RateLimiterMemory({ points: REQUESTS, duration: SECONDS });

  async admit({ issuer, id }: User): Promise<void> {
    try {
      await this.limiter.consume(JSON.stringify([issuer, id]));
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      const retryAfterSeconds = Math.max(1, Math.ceil(error.msBeforeNext / 1000));
      throw new Refusal('rate_limited', `Too many requests. Try again in ${retryAfterSeconds} s.`, {
        retryAfterSeconds,
      });
    }
  }
}
