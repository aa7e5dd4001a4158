import type { Recipe } from '../recipe/schema.ts';
import { UserError } from '../util/errors.ts';
import { CallArgumentReader, type UnsupportedArgument } from './call-arguments.ts';
import { parseCall } from './call-parser.ts';
import type { VectorizerName } from './find-call.ts';
import { KERAS_PARAMETER_NAMES, readKerasRecipe } from './keras-import.ts';
import { readScikitLearnRecipe } from './scikit-learn-import.ts';

export interface RecipeImportResult {
  name: VectorizerName;
  /** Uses the library's default for each unsupported argument. */
  recipe: Recipe;
  unsupportedArguments: UnsupportedArgument[];
  /** Lists every unsupported argument with its reason. Undefined if there are none. */
  errorMessage?: string;
  notes: string[];
}

/** Converts the vectorizer call in Python `source` to a recipe. Unsupported arguments are returned, not thrown. */
export function importRecipeFromCall(source: string): RecipeImportResult {
  const call = parseCall(source.trim());
  const { name } = call;
  const args = new CallArgumentReader(call, name === 'TextVectorization' ? KERAS_PARAMETER_NAMES : []);
  const recipe =
    name === 'TextVectorization' ? readKerasRecipe(args) : readScikitLearnRecipe(args, name === 'TfidfVectorizer');
  const unsupportedArguments = args.finish();
  const reasons = unsupportedArguments.map((argument) => `${argument.name} ${argument.reason}`).join('; ');
  return {
    name,
    recipe,
    unsupportedArguments,
    errorMessage: reasons ? `${name}: ${reasons}.` : undefined,
    notes: args.notes,
  };
}

/** Like `importRecipeFromCall`, but throws if any argument is unsupported. `onNote` receives each notice. */
export function parseRecipeFromCall(source: string, onNote?: (note: string) => void): Recipe {
  const { recipe, errorMessage, notes } = importRecipeFromCall(source);
  if (errorMessage) throw new UserError('UNSUPPORTED_ARGUMENT', errorMessage);
  for (const note of notes) onNote?.(note);
  return recipe;
}
