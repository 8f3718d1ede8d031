import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity()
export class Order {
  @PrimaryColumn() id!: number;
  @Column() customerId!: number;
  @Column() item!: string;
  @Column() total!: number;
  @Column({ default: false }) isRefunded!: boolean;
}
