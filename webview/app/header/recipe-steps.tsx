import type { ComponentChildren } from 'preact';
import { getKeys, STEMMERS, STOP_WORD_LISTS } from '../../../src/core/recipe/languages.ts';
import type { Recipe } from '../../../src/core/recipe/schema.ts';
import { createSubwordOverrides } from '../../../src/core/recipe/subword-recipe.ts';
import { DEFAULT_PATTERN, getTokenizer, isSubwordRecipe, TOKENIZERS } from '../../../src/core/recipe/tokenizers.ts';
import { LIMITS } from '../../../src/core/util/limits.ts';
import { type Formula, formatFormula, IDF_FORMULAS, TF_FORMULAS } from '../../../src/core/vectorization/formulas.ts';
import { Checkbox, Dropdown, TextField } from '../../components/controls.tsx';
import { usePanel } from '../hooks.ts';
import {
  changeRecipe,
  LimitField,
  PatternField,
  RecipeDropdown,
  ThresholdField,
  TokenizerPicker,
} from './recipe-fields.tsx';

const toCapitalisedOption = (name: string): [string, string] => [name, name[0].toUpperCase() + name.slice(1)];
const NGRAM_SIZE_OPTIONS = Array.from({ length: LIMITS.maxNgramSize }, (_, index): [string, string] => [
  String(index + 1),
  String(index + 1),
]);
const ORDER_LABELS = {
  'code-point': 'Code-point order',
  'first-seen': 'First seen',
  frequency: 'By frequency',
  keras: 'As Keras',
  gensim: 'As gensim',
};

function RecipeStep({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <li>
      <span class="step-name">{name}</span>
      <div class="toolbar">{children}</div>
    </li>
  );
}

/** Returns the recipe patch that selects `tokenizer` and resets the fields that do not apply to it. */
function createTokenizerPatch(tokenizer: Recipe['tokenizer']): Partial<Recipe> {
  if (isSubwordRecipe({ tokenizer })) return createSubwordOverrides('gpt2');
  return {
    tokenizer,
    model: null,
    pattern: TOKENIZERS[tokenizer].preTokenizer === 'pattern' ? DEFAULT_PATTERN : null,
    ...(TOKENIZERS[tokenizer].unit !== 'word' && { stopWords: 'none', stemmer: 'none' }),
  };
}

/** Controls for every recipe field, in pipeline order. */
export function RecipeSteps() {
  const { recipe } = usePanel().state;
  const createFormulaOptions = (name: string, table: Record<string, Formula>) =>
    Object.entries(table).map(([kind, formula]): [string, string] => [
      kind,
      `${name} = ${formatFormula(formula, recipe.logBase)}`,
    ]);
  return (
    <ol class="steps">
      <RecipeStep name="Split">
        <Dropdown
          label="Tokenizer"
          value={recipe.tokenizer}
          options={getKeys(TOKENIZERS).map((name) => [name, TOKENIZERS[name].label])}
          onChange={(tokenizer) => changeRecipe(createTokenizerPatch(tokenizer))}
        />
        {recipe.pattern !== null && <PatternField />}
        {isSubwordRecipe(recipe) && <TokenizerPicker />}
      </RecipeStep>
      {!isSubwordRecipe(recipe) && <TermSteps />}
      <RecipeStep name="Cut">
        to <LimitField field="maxLength" label="Maximum length" placeholder="any" /> tokens
      </RecipeStep>
      <RecipeStep name="Weigh">
        <RecipeDropdown field="tf" label="TF" options={createFormulaOptions('TF', TF_FORMULAS)} />
        <RecipeDropdown field="idf" label="IDF" options={createFormulaOptions('IDF', IDF_FORMULAS)} />
        <span class="toolbar">
          <RecipeDropdown
            field="logBase"
            label="Base of the logarithm"
            options={[
              ['e', 'Base e'],
              ['2', 'Base 2'],
              ['10', 'Base 10'],
            ]}
          />
          <RecipeDropdown field="norm" label="Norm" options={{ l2: 'L2 norm', l1: 'L1 norm', none: 'No norm' }} />
        </span>
      </RecipeStep>
    </ol>
  );
}

/** The steps from normalization to id assignment. They do not apply to a subword tokenizer, which defines its own. */
function TermSteps() {
  const { recipe } = usePanel().state;
  const [minSize, maxSize] = recipe.ngrams;
  return (
    <>
      <RecipeStep name="Normalise">
        <RecipeDropdown field="case" label="Case" options={{ lower: 'Lower case', keep: 'Keep case' }} />
        <RecipeDropdown
          field="accents"
          label="Accents"
          options={{ keep: 'Keep accents', strip: 'Strip accents', ascii: 'ASCII only' }}
        />
      </RecipeStep>
      {getTokenizer(recipe).unit === 'word' && (
        <>
          <RecipeStep name="Stop words">
            <StopWordControls />
          </RecipeStep>
          <RecipeStep name="Stem">
            <RecipeDropdown
              field="stemmer"
              label="Stemmer"
              options={['none', ...getKeys(STEMMERS)].map(toCapitalisedOption)}
            />
          </RecipeStep>
        </>
      )}
      <RecipeStep name="N-grams">
        <Dropdown
          label="Shortest n-gram"
          value={String(minSize)}
          options={NGRAM_SIZE_OPTIONS}
          onChange={(size) => changeRecipe({ ngrams: [+size, Math.max(+size, maxSize)] })}
        />
        to
        <Dropdown
          label="Longest n-gram"
          value={String(maxSize)}
          options={NGRAM_SIZE_OPTIONS}
          onChange={(size) => changeRecipe({ ngrams: [Math.min(+size, minSize), +size] })}
        />
      </RecipeStep>
      <RecipeStep name="Keep">
        terms in <ThresholdField field="minDf" label="Minimum document frequency" /> to{' '}
        <ThresholdField field="maxDf" label="Maximum document frequency" /> documents,
        <span class="inline-group">
          at most <LimitField field="maxTerms" label="Most terms" placeholder="all" />
        </span>
      </RecipeStep>
      <RecipeStep name="Number">
        <RecipeDropdown field="order" label="Order of the vocabulary" options={ORDER_LABELS} />
        <span class="toolbar">
          <Checkbox checked={recipe.padding} onChange={(padding) => changeRecipe({ padding })}>
            Padding slot
          </Checkbox>
          <Checkbox checked={recipe.unknown} onChange={(unknown) => changeRecipe({ unknown })}>
            Unknown slot
          </Checkbox>
        </span>
      </RecipeStep>
    </>
  );
}

function StopWordControls() {
  const { stopWords } = usePanel().state.recipe;
  const options: [string, string][] = [
    ['none', 'None'],
    ['list', 'My own list'],
    ['scikit-learn', 'English, as scikit-learn'],
    ...getKeys(STOP_WORD_LISTS).map(toCapitalisedOption),
  ];
  const handleChange = (name: string) =>
    changeRecipe({ stopWords: name === 'list' ? [] : (name as Recipe['stopWords']) });
  return (
    <>
      <Dropdown
        label="Stop words"
        value={Array.isArray(stopWords) ? 'list' : stopWords}
        options={options}
        onChange={handleChange}
      />
      {Array.isArray(stopWords) && (
        <TextField
          label="Your stop words"
          placeholder="the, and, of"
          value={stopWords.join(', ')}
          onChange={(text) => changeRecipe({ stopWords: text.split(/[\s,;]+/).filter(Boolean) })}
        />
      )}
    </>
  );
}
