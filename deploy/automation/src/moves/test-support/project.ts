// A project's stacks on the real engine, with its moves in memory.
import { TestStack } from "../../../../engine/src/test-support/stack.js";
import { mergeMoves } from "../file.js";
import { withRenames } from "../route.js";
import { settleMoves } from "../settle.js";

export class MovingProject {
  moves = [];

  stack(name = "dev") {
    const stack = new TestStack();
    stack.checksEveryPrefix = false;
    const up = async (program, { accept, choose }: Record<string, any> = {}) => {
      const { route, accepted } = await settleMoves({
        place: { project: "proj", stack: name },
        sealed: stack.snapshot,
        decrypt: async () => stack.snapshot,
        recorded: this.moves,
        preview: (snapshot, moves, onEvent) =>
          stack.preview(program, { stack: name, snapshot, moves, onEvent, isRehearsal: true }),
        accept,
        choose,
        dryRun: false,
      });
      this.moves = mergeMoves(this.moves, accepted);
      stack.snapshot = withRenames(stack.snapshot, route);
      return stack.up(program, { stack: name, moves: route.moves });
    };
    return { up, accept: (program, choose?) => up(program, { accept: true, choose }), engine: stack };
  }

  async deployed(program, name = "dev") {
    const stack = this.stack(name);
    const { errorText } = await stack.up(program);
    if (errorText) throw new Error(errorText);
    return stack;
  }
}
