import type { Server as HttpServer } from 'node:http';
import type { DynamicModule, OnApplicationBootstrap, OnModuleDestroy, OnModuleInit } from '@nestjs/common';
import { Global, Inject, Module, Optional } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ConfigError, messageOf } from '@app/config';
import { type RunningNode, startNode } from '../node.js';
import { appEntrance, onListening } from './app-entrance.js';
import { CountersignService } from './countersign.service.js';
import { NodeHandle } from './node-handle.js';
import { type AsyncOptions, type CountersignOptions, type Mount, MOUNT, mountOf } from './options.js';

/** Apart from the module below, because Nest ends a global module last, after the services that our tools need. */
@Global()
@Module({ providers: [NodeHandle, CountersignService], exports: [NodeHandle, CountersignService] })
class CountersignServiceModule {}

/** Serves Countersign under a path of a Nest app, on the app's own port. */
@Module({ imports: [CountersignServiceModule] })
export class CountersignModule implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  static forRoot<Context>(options: CountersignOptions<Context>): DynamicModule {
    return CountersignModule.forRootAsync({ useFactory: () => options });
  }

  static forRootAsync<Context>({ imports, inject, useFactory, ...beside }: AsyncOptions<Context>): DynamicModule {
    if (typeof useFactory !== 'function')
      throw new ConfigError('forRootAsync needs useFactory. To use a class, inject it and call it from there.');
    const build = async (...injected: unknown[]): Promise<Mount> => mountOf(beside, await useFactory(...injected));
    return { module: CountersignModule, imports, providers: [{ provide: MOUNT, inject, useFactory: build }] };
  }

  constructor(
    @Optional() @Inject(MOUNT) private readonly mount: Mount,
    private readonly adapterHost: HttpAdapterHost,
    private readonly handle: NodeHandle,
  ) {
    if (!mount) throw new ConfigError('Import CountersignModule.forRoot(…) or .forRootAsync(…), not the class itself.');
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

  onApplicationBootstrap(): Promise<void> {
    return this.handle.allowWork();
  }

  onModuleDestroy(): Promise<void> {
    return this.handle.stop();
  }

  private async start(): Promise<RunningNode> {
    const { log, events } = this.handle;
    const { mountPath } = this.mount;
    const { publicUrl } = this.mount.settings;
    const adapter = this.adapterHost.httpAdapter;
    if (adapter && adapter.getType() !== 'express')
      throw new ConfigError(
        `CountersignModule needs Nest's Express adapter, and this app is on ${adapter.getType()}. Run \`countersign serve\` beside the app instead.`,
      );
    if (publicUrl && !publicUrl.endsWith(mountPath))
      log.warn(
        {},
        `publicUrl does not end with ${mountPath}. Unless a proxy changes the path, links and the console's sign-in will not work.`,
      );
    const server: HttpServer | undefined = adapter?.getHttpServer();
    const node = await startNode({ ...this.mount, log }, server ? appEntrance(server, mountPath) : () => undefined);
    node.runtime.signals.on('change', ({ local }) => local?.events.forEach((event) => events.emit('event', event)));
    const { setupPath } = node;
    if (server && setupPath)
      onListening(server, (url) => log.info({}, `Make the first admin at ${publicUrl ?? url + mountPath}${setupPath}`));
    return node;
  }
}
