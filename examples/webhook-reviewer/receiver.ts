import express, { type Express } from 'express';
import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { z } from 'zod';
import { type Platform, sendDecision } from './decisions.js';
import { cardSchema, judge } from './judge.js';

const eventSchema = z.object({ type: z.string(), data: z.unknown() });
const SIGNED_HEADERS = ['webhook-id', 'webhook-timestamp', 'webhook-signature'];

/** It acknowledges a delivery only once the decision is stored. After any failure, Countersign sends it again. */
export function createReceiver(secret: string, platform: Platform): Express {
  const webhook = new Webhook(secret);
  // The signature covers the exact bytes, so the body must not be parsed first.
  return express().post('/', express.text({ type: () => true, limit: '1mb' }), async (request, response) => {
    const headers = Object.fromEntries(SIGNED_HEADERS.map((name) => [name, request.get(name) ?? '']));
    try {
      const { type, data } = eventSchema.parse(webhook.verify(request.body ?? '', headers));
      if (type === 'approval.requested') console.log(await review(data, platform));
      response.sendStatus(204);
    } catch (error) {
      console.error(String(error));
      response.sendStatus(error instanceof WebhookVerificationError ? 401 : 500);
    }
  });
}

async function review(data: unknown, platform: Platform): Promise<string> {
  const card = cardSchema.parse(data);
  const verdict = judge(card);
  if (!verdict) return `${card.id}: left to people`;
  return `${card.id}: ${(await sendDecision(platform, card, verdict)) ? verdict.decision : 'already decided or changed'}`;
}
