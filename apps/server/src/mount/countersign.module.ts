import { type DynamicModule, Global, Inject, Module, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ConfigError, messageOf } from '@app/config';
import { type RunningNode, startNode } from '../node.js';
import { appEntrance } from './app-entrance.js';
import { CountersignService } from './countersign.service.js';
import { NodeHandle } from './node-handle.js';
import { type AsyncOptions, type CountersignOptions, type Mount, MOUNT, mountOf } from './options.js';

/** Apart from the module below, because Nest ends a global module last, after the services that our tools need. */
@Global()
@Module({ providers: [NodeHandle, CountersignService], exports: [NodeHandle, CountersignService] })
class CountersignServiceModule {}

/** Serves Countersign under a path of a Nest app, on the app's own port. */
@Module({ imports: [CountersignServiceModule] })
export class CountersignModule implements OnModuleInit, OnModuleDestroy {
  static forRoot<Context>(options: CountersignOptions<Context>): DynamicModule {
    return CountersignModule.forRootAsync({ useFactory: () => options });
  }

  static forRootAsync<Context>({ imports, inject, useFactory, ...beside }: AsyncOptions<Context>): DynamicModule {
    const build = async (...injected: unknown[]): Promise<Mount> => mountOf(beside, await useFactory(...injected));
    return { module: CountersignModule, imports, providers: [{ provide: MOUNT, inject, useFactory: build }] };
  }

  constructor(
    @Inject(MOUNT) private readonly mount: Mount,
    private readonly adapterHost: HttpAdapterHost,
    private readonly handle: NodeHandle,
  ) {
    handle.startWith(() => this.start());
  }

  /** In an app without HTTP, such as a script, nothing starts until the service is used. */
  async onModuleInit(): Promise<void> {
    if (!this.adapterHost.httpAdapter) return;
    await this.handle.node().catch((error: unknown) => {
      // Few apps catch this, and the SDK's handler of unhandled rejections ends the process without the message.
      this.handle.log.error({}, `Countersign could not start. ${messageOf(error)}`);
      throw error;
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.handle.stop();
  }

  private async start(): Promise<RunningNode> {
    const { log, events } = this.handle;
    const { mountPath, settings } = this.mount;
    const adapter = this.adapterHost.httpAdapter;
    if (adapter && adapter.getType() !== 'express')
      throw new ConfigError(
        `CountersignModule needs Nest's Express adapter, and this app is on ${adapter.getType()}. Run \`countersign serve\` beside the app instead.`,
      );
    const node = await startNode(
      { ...this.mount, log },
      adapter ? appEntrance(adapter.getHttpServer(), mountPath) : () => undefined,
    );
    node.runtime.signals.on('change', ({ local }) => local?.events.forEach((event) => events.emit('event', event)));
    if (adapter && node.setupPath)
      log.info({}, `Make the first admin at ${settings.publicUrl ?? mountPath}${node.setupPath}`);
    return node;
  }
}
