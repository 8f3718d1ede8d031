import type { Database } from '../database/database.js';
import { DryRunCostRow } from '../entities/dry-run-cost.entity.js';
import { newId } from '../ids.js';

export class DryRunCostRepository {
  constructor(private readonly database: Database) {}

  async add(paid: Omit<DryRunCostRow, 'id' | 'createdAt'>): Promise<void> {
    const row = { ...paid, id: newId('cost'), createdAt: new Date().toISOString() };
    await this.database.orm.manager.insert(DryRunCostRow, row);
  }
}
