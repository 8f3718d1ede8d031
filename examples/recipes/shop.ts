// In the place of your own systems.

export class CardDeclined extends Error {}

export const orders = {
  find: (customerId: string | undefined, order: string): { total: number } | null =>
    customerId && order === '1001' ? { total: 2000 } : null,
};

const paid = new Map<string | undefined, number>();

export const payments = {
  async refund(request: {
    order: string;
    amount: number;
    idempotencyKey?: string;
    signal?: AbortSignal;
  }): Promise<void> {
    request.signal?.throwIfAborted();
    if (!paid.has(request.idempotencyKey)) paid.set(request.idempotencyKey, request.amount);
  },
};
