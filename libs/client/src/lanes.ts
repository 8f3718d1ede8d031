/** Runs tasks of one key one after another. A task that fails does not hold up the next. */
export class Lanes {
  private readonly tails = new Map<string, Promise<unknown>>();

  run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([this.tails.get(key)])
      .then(task)
      .finally(() => {
        if (this.tails.get(key) === result) this.tails.delete(key);
      });
    this.tails.set(key, result);
    return result;
  }
}
