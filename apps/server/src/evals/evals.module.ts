import { Module } from '@nestjs/common';
import { LessonService } from '@app/engine';
import { EvalService } from '@app/evals';
import { service } from '../core.module.js';
import { EvalsController } from './evals.controller.js';
import { LearningController } from './learning.controller.js';

@Module({
  controllers: [EvalsController, LearningController],
  providers: [service(EvalService), service(LessonService)],
})
export class EvalsModule {}
