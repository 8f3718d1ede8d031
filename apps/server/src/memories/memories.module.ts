import { Module } from '@nestjs/common';
import { MemoryService } from '@app/engine';
import { service } from '../core.module.js';
import { MemoriesController } from './memories.controller.js';

@Module({ controllers: [MemoriesController], providers: [service(MemoryService)] })
export class MemoriesModule {}
