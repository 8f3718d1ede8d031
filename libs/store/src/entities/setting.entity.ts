import { Entity } from 'typeorm';
import { Id, Text } from './columns.js';

@Entity('settings')
export class SettingRow {
  @Id() name!: string;
  @Text() value!: string;
}
