/** Amounts are in dollars. */
export interface Order {
  number: string;
  item: string;
  total: number;
  refunded: number;
  status: 'processing' | 'delivered' | 'cancelled';
  address: string;
  finalSale: boolean;
}

export interface Account {
  email: string;
  orders: Order[];
}

/** What every new customer starts with. */
export function newAccount(): Account {
  const usual = { refunded: 0, status: 'delivered', address: '1 Example Street', finalSale: false } as const;
  return {
    email: 'customer@example.com',
    orders: [
      { ...usual, number: '1001', item: 'Headphones', total: 240 },
      { ...usual, number: '1002', item: 'Office chair', total: 350, status: 'processing' },
      { ...usual, number: '1003', item: 'Laptop', total: 2400 },
      { ...usual, number: '1004', item: 'Gift card', total: 50, finalSale: true },
    ],
  };
}

export function findOrder({ orders }: Account, number: string): Order | undefined {
  return orders.find((order) => order.number === number);
}

export function toCents(amount: number): number {
  return Math.round(amount * 100) / 100;
}

/** An order that has not been delivered is cancelled instead. */
export function refundable({ status, total, refunded }: Order): number {
  return status === 'delivered' ? toCents(total - refunded) : 0;
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2 })}`;
}
