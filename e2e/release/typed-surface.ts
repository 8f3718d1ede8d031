import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import type { Surface } from './surface.js';

const isInPackages = (node: ts.Node): boolean => node.getSourceFile().fileName.includes('/node_modules/');

function isPublic({ name, valueDeclaration }: ts.Symbol): boolean {
  const flags = valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0;
  return !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier) && !/^(__@|prototype$)/.test(name);
}

/** Another package answers for its own types. */
function isForeign(type: ts.Type): boolean {
  const properties = type.getProperties();
  return properties.length > 0 && properties.every(({ declarations }) => declarations?.every(isInPackages));
}

/** Spells types out by path, so that the names of types that are not exported can change. */
class Speller {
  /** The exported types. Each is spelt out once, and is a name elsewhere. */
  readonly names = new Map<ts.Type | ts.Symbol, string>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly surface: Surface,
  ) {}

  spell(path: string, whole: ts.Type, around: ts.Type[] = []): void {
    const { checker, surface } = this;
    const nameOf = (type: ts.Type) =>
      around.length > 0 && (this.names.get(type) ?? this.names.get(type.symbol) ?? (around.includes(type) && 'itself'));
    const defined = checker.getNonNullableType(whole);
    for (const type of whole.isUnion() && !nameOf(whole) ? whole.types : [whole]) {
      const within = [...around, whole, defined, type];
      const name = nameOf(type) || (!(type.flags & ts.TypeFlags.Nullable) && nameOf(defined));
      const isWrapper = /^(Promise|AsyncIterable|AsyncGenerator|Array|ReadonlyArray)$/.test(type.symbol?.name);
      if (name) surface.add(path, name);
      else if (isWrapper || checker.isTupleType(type)) {
        const [item] = checker.getTypeArguments(type as ts.TypeReference);
        if (item) this.spell(type.symbol?.name === 'Promise' ? `${path}.then` : `${path}[]`, item, within);
      } else if (type.flags & ts.TypeFlags.InstantiableNonPrimitive) surface.add(path, 'generic');
      else if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
        surface.add(path, checker.typeToString(type));
      else if (isForeign(type)) surface.add(path, 'foreign');
      else this.spellObject(path + this.tagOf(type, whole), type, within);
    }
  }

  private spellObject(path: string, type: ts.Type, within: ts.Type[]): void {
    const { checker } = this;
    this.surface.add(path, 'object');
    for (const [named, name] of this.names)
      if ('getProperties' in named && this.isSame(type, named)) this.surface.add(path, name);
    for (const property of type.getProperties().filter(isPublic))
      this.spell(`${path}.${property.name}`, checker.getTypeOfSymbol(property), within);
    for (const { type: value } of checker.getIndexInfosOfType(type)) this.spell(`${path}.*`, value, within);
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of signature.parameters.entries())
        this.spell(`${path}(${index})`, checker.getTypeOfSymbol(parameter), within);
      this.spell(`${path}()`, signature.getReturnType(), within);
    }
  }

  /** A declaration file may spell an exported type out, and a program cannot tell the two apart. */
  private isSame(one: ts.Type, other: ts.Type): boolean {
    const keysOf = (type: ts.Type): string =>
      type
        .getProperties()
        .map(({ name }) => name)
        .sort()
        .join();
    const { checker } = this;
    return (
      keysOf(one) === keysOf(other) && checker.isTypeAssignableTo(one, other) && checker.isTypeAssignableTo(other, one)
    );
  }

  /** Tells the members of a tagged union apart, such as the events. */
  private tagOf(type: ts.Type, whole: ts.Type): string {
    const tag = whole.isUnion() && type.getProperty('type');
    const value = tag && this.checker.getTypeOfSymbol(tag);
    return value && value.isStringLiteral() ? `{${value.value}}` : '';
  }
}

/** The built package's exports, with their types. `Config` has the config's keys, and `ServerEvents` the events. */
export function addTypes(surface: Surface, checkout: string): void {
  const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  const entries = Object.entries<{ types?: string }>(manifest.exports).flatMap(([name, { types }]) =>
    types ? [{ name: join('countersign', name), file: join(checkout, types), only: /./ }] : [],
  );
  const socket = join(checkout, 'dist/libs/protocol/src/socket.d.ts');
  entries.push({ name: 'socket', file: socket, only: /^(SocketRequestName|SocketReplies|ServerEvents)$/ });
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const speller = new Speller(checker, surface);

  const exported = entries.flatMap(({ name, file, only }) => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${file} is missing. Build the package.`);
    return checker
      .getExportsOfModule(module)
      .filter((one) => only.test(one.name))
      .map((one) => {
        const symbol = one.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one;
        const isValue = symbol.flags & ts.SymbolFlags.Value;
        const type = isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
        const path = `${name} ${one.name}`;
        // A type that is exported later stays spelt out, as the release has it.
        if (!isValue && surface.wasReleased(path))
          speller.names.set(symbol.flags & ts.SymbolFlags.Interface ? symbol : type, one.name);
        return { path, type };
      });
  });
  for (const { path, type } of exported) speller.spell(path, type);
}
