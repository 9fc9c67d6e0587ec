const exactly = (name: string): string => name;

/** The same for all names that a disk may take for one: it can ignore case, and the form of accents. */
export function foldCase(name: string): string {
  return name.normalize("NFC").toUpperCase().toLowerCase();
}

/** Hands out names that are all different. The first to ask gets the name itself. */
export class NameScope {
  private readonly taken = new Set<string>();
  private clashes: Map<string, number> | undefined;

  constructor(
    reserved: Iterable<string> = [],
    private readonly fold: (name: string) => string = exactly,
  ) {
    for (const name of reserved) this.reserve(name);
  }

  static forFiles(reserved: Iterable<string>): NameScope {
    return new NameScope(reserved, foldCase);
  }

  has(name: string): boolean {
    return this.taken.has(this.fold(name));
  }

  reserve(name: string): void {
    this.taken.add(this.fold(name));
  }

  /** Gives `name`, else `name_`, `name_2`, `name_3` and so on. */
  claim(wanted: string): string {
    let name = wanted;
    while (this.has(name)) {
      this.clashes ??= new Map();
      const count = (this.clashes.get(wanted) ?? 0) + 1;
      this.clashes.set(wanted, count);
      name = `${wanted}_${count === 1 ? "" : count}`;
    }
    this.reserve(name);
    return name;
  }
}
