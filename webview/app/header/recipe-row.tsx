import { getKeys } from '../../../src/core/recipe/languages.ts';
import { findDifferingFields, findNearestPreset, PRESETS, type PresetName } from '../../../src/core/recipe/presets.ts';
import type { Recipe } from '../../../src/core/recipe/schema.ts';
import { getTokenizerDisplayName, isEncodingName, OPENAI_ENCODINGS } from '../../../src/core/recipe/subword-names.ts';
import { createSubwordRecipe } from '../../../src/core/recipe/subword-recipe.ts';
import { formatPlural } from '../../../src/core/util/format.ts';
import type { PanelState } from '../../../src/protocol/panel.ts';
import type { MatrixKind } from '../../../src/queries/vectorization/matrix.ts';
import { Link } from '../../components/buttons.tsx';
import { usePanel, useViewState } from '../hooks.ts';
import { dispatchAction } from '../host-client.ts';
import { AsyncDropdown } from './recipe-fields.tsx';
import { RecipeSteps } from './recipe-steps.tsx';

/** Returns the dropdown option closest to `recipe`, and the number of fields that differ from it. */
function findBaseOption(recipe: Recipe): { optionValue: string; label: string; changeCount: number } {
  const { model } = recipe;
  if (model === null) {
    const { preset, changedFields } = findNearestPreset(recipe);
    return { optionValue: preset, label: preset, changeCount: changedFields.length };
  }
  const changeCount = findDifferingFields(recipe, createSubwordRecipe(model)).length;
  return {
    optionValue: isEncodingName(model) ? model : 'this-model',
    label: getTokenizerDisplayName(model),
    changeCount,
  };
}

export function RecipeRow() {
  const { recipe } = usePanel().state;
  const [isOpen, setOpen] = useViewState('recipe-open', false);
  const { optionValue, label, changeCount } = findBaseOption(recipe);
  const options: [string, string][] = [...getKeys(PRESETS), ...getKeys(OPENAI_ENCODINGS)].map((name) => [name, name]);
  if (optionValue === 'this-model') options.push([optionValue, label]);
  options.push(['other-model', 'BERT or another model…']);
  // A modified recipe gets its own option, so that selecting its preset again reverts the changes.
  if (changeCount > 0) options.unshift(['changed', `${label} + ${formatPlural(changeCount, 'change')}`]);
  const handleChange = (name: string) => {
    if (name === 'other-model') return dispatchAction('chooseAndApplyTokenizer');
    const model = name === 'this-model' ? recipe.model : isEncodingName(name) && name;
    return dispatchAction('changeRecipe', model ? createSubwordRecipe(model) : PRESETS[name as PresetName]);
  };
  return (
    <>
      <div class="setting">
        <span class="setting-name">Recipe</span>
        <div class="toolbar">
          <AsyncDropdown
            label="Recipe"
            value={changeCount > 0 ? 'changed' : optionValue}
            options={options}
            onChange={handleChange}
          />
          <Link isExpanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Steps
          </Link>
          <CopyAsPython />
        </div>
      </div>
      {isOpen && <RecipeSteps />}
    </>
  );
}

function getVisibleMatrixKind({ tab, vocabularyScope, oneHotView = 'one-hot' }: PanelState): MatrixKind {
  if (tab === 'one-hot') return oneHotView;
  return tab === 'tokens' || (tab === 'vocabulary' && vocabularyScope === 'text') ? 'one-hot' : 'documents';
}

function CopyAsPython() {
  const kind = getVisibleMatrixKind(usePanel().state);
  return (
    <Link
      isEndAligned
      title="Copy a script that reproduces this tab’s matrix"
      onClick={() => dispatchAction('copyAsPython', kind)}
    >
      Copy as Python
    </Link>
  );
}
