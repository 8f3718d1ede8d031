import { Agent } from '@openai/agents';

export default {
  agent: new Agent({ name: 'Desk' }),
  runner: {
    // Takes the whole process down whenever the latest message says so.
    callModelInputFilter({ modelData }) {
      if (modelData.input.at(-1).content === 'Crash') process.kill(process.pid, 'SIGKILL');
      return modelData;
    },
  },
};
