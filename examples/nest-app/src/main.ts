import { NestFactory } from '@nestjs/core';
import { AppModule } from './app.module';

// Without a listener, the agents SDK ends the process and leaves out the error's message.
process.on('unhandledRejection', (error) => {
  throw error;
});

async function bootstrap(): Promise<void> {
  const app = await NestFactory.create(AppModule);
  // So that a signal drains the agents' work too.
  app.enableShutdownHooks();
  await app.listen(process.env.PORT ?? 3000, '127.0.0.1');
  console.log(`The shop is at ${await app.getUrl()}`);
}

void bootstrap();
