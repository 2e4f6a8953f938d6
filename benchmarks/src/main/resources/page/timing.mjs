const ROUNDS = 15;
const WARM_UP = 10;

/** Times the contenders in turn, round after round, and gives each one's median in microseconds. */
export async function race(contenders, { repeats, units = 1 }) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [name, work] of Object.entries(contenders)) {
      const start = performance.now();
      for (let i = 0; i < repeats; i++) {
        if (!(await work())) throw new Error(`${name} gave the wrong answer`);
      }
      if (round >= 0) times[name].push(((performance.now() - start) * 1000) / repeats / units);
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[ROUNDS >> 1]]));
}
