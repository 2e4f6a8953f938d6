const ROUNDS = 15;
const WARM_UP = 10;

/** Runs the contenders in turn, round after round. Each gives milliseconds, and gets its median in microseconds. */
export async function medians(contenders) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [name, measure] of Object.entries(contenders)) {
      const time = await measure();
      if (round >= 0) times[name].push(time * 1000);
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, all.sort((a, b) => a - b)[ROUNDS >> 1]]));
}

/** The same for contenders that do one piece of work, and give whether its result was right. */
export function race(contenders, { repeats, units = 1 }) {
  const timed = (name, work) => async () => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) {
      if (!(await work())) throw new Error(`${name} gave the wrong answer`);
    }
    return (performance.now() - start) / repeats / units;
  };
  return medians(Object.fromEntries(Object.entries(contenders).map(([name, work]) => [name, timed(name, work)])));
}
