import { type DynamicModule, Module, type Provider, type Type } from '@nestjs/common';
import { Graph, Log, Runtime, Signals } from '@app/engine';
import { Tokens } from '@app/identity';
import { Notifier } from '@app/notifications';
import { Store } from '@app/store';

export const SETTINGS = Symbol('settings');
/** The path in a builder's app. Empty for a server of its own. */
export const MOUNT_PATH = Symbol('mount path');
export const VERSION = Symbol('version');

export class Readiness {
  isReady = false;
}

/** What a node has opened before Nest builds anything. */
export interface Core {
  runtime: Runtime & { notifier: Notifier };
  tokens: Tokens;
  readiness: Readiness;
  version: string;
  mountPath: string;
}

/** Lets Nest build a library's service, which has no decorators. Each takes the runtime, and then `others`. */
export function service<Others extends object[]>(
  Service: new (runtime: Runtime, ...others: Others) => object,
  ...others: { [Index in keyof Others]: Type<Others[Index]> }
): Provider {
  const useFactory = (runtime: Runtime, ...given: Others): object => new Service(runtime, ...given);
  return { provide: Service, inject: [Runtime, ...others], useFactory };
}

@Module({})
export class CoreModule {
  static of({ runtime, tokens, readiness, version, mountPath }: Core): DynamicModule {
    const providers = [
      { provide: Runtime, useValue: runtime },
      { provide: Notifier, useValue: runtime.notifier },
      { provide: Store, useValue: runtime.store },
      { provide: Signals, useValue: runtime.signals },
      { provide: Graph, useValue: runtime.graph },
      { provide: Log, useValue: runtime.log },
      { provide: SETTINGS, useValue: runtime.settings },
      { provide: Tokens, useValue: tokens },
      { provide: Readiness, useValue: readiness },
      { provide: MOUNT_PATH, useValue: mountPath },
      { provide: VERSION, useValue: version },
    ];
    return { module: CoreModule, global: true, providers, exports: providers };
  }
}
