// A built CommonJS app. The package finds itself by its name, as an installed one would be found.
const { Module } = require('@nestjs/common');
const { NestFactory } = require('@nestjs/core');
const { Agent, run, tool } = require('@openai/agents');
const { CountersignModule } = require('countersign/nest');
const { z } = require('zod');

const refund = tool({
  name: 'refund',
  description: '',
  parameters: z.object({ amount: z.number() }),
  execute: () => 'Refunded.',
});
const clerk = new Agent({ name: 'Clerk', tools: [refund] });
const pastTheGate = tool({
  name: 'past_the_gate',
  description: '',
  parameters: z.object({}),
  errorFunction: (_run, error) => error.message,
  execute: () => run(clerk, 'Refund.'),
});

class Limits {
  largest = Number(process.env.LARGEST_REFUND ?? 100);

  onModuleInit() {
    console.log('The app has started its work.');
  }
}
class LimitsModule {}
Module({ providers: [Limits], exports: [Limits] })(LimitsModule);

const posted = async () => ({ id: 'post', threadId: 'thread' });
const adapter = {
  name: 'stub',
  initialize: posted,
  handleWebhook: posted,
  postChannelMessage: posted,
  editMessage: posted,
};

class AppModule {}
const assistant = CountersignModule.forRootAsync({
  imports: [LimitsModule],
  inject: [Limits],
  useFactory: ({ largest }) => ({
    dataDir: process.env.SHOP_DATA,
    publicUrl: 'https://shop.example/assistant',
    // So the app starts only if it can load the Chat SDK, which is an ES module.
    notify: { chat: [{ adapter, channel: 'refunds' }] },
    agent: new Agent({ name: 'Desk', tools: [clerk.asTool({ toolName: 'ask_clerk' }), pastTheGate] }),
    policy: [
      { name: 'large', tool: 'refund', when: `args.amount > ${largest}`, action: 'deny' },
      { name: 'refund', tool: 'refund', action: 'review' },
    ],
  }),
});
Module({ imports: [assistant] })(AppModule);
exports.AppModule = AppModule;

if (require.main === module)
  void NestFactory.create(AppModule).then(async (app) => {
    await app.listen(0, '127.0.0.1');
    console.log(await app.getUrl());
  });
