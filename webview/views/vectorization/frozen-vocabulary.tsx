import { isSubwordRecipe } from '../../../src/core/recipe/tokenizers.ts';
import { formatPlural } from '../../../src/core/util/format.ts';
import { changeRecipe } from '../../app/header/recipe-fields.tsx';
import { usePanel, useQuery } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';

export function FreezeLinks() {
  const { recipe } = usePanel().state;
  if (isSubwordRecipe(recipe)) return null;
  return (
    <>
      <Link
        title="Save these columns with their IDF, recipe and labels, and encode against them"
        onClick={() => dispatchAction('freezeVocabulary')}
      >
        {recipe.vocabulary ? 'Save as…' : 'Freeze…'}
      </Link>
      <Link
        title="Encode against a frozen vocabulary, a vocab.txt, or JSON with ids"
        onClick={() => dispatchAction('loadVocabulary')}
      >
        Load…
      </Link>
    </>
  );
}

/** Shows the origin of the frozen vocabulary, and the recipe fields that changed since it was frozen. */
export function FrozenVocabularyNote() {
  const { vocabulary } = usePanel().state.recipe;
  const info = useQuery('getFrozenVocabularyInfo', vocabulary !== null && []).result;
  if (!vocabulary) return null;
  const origin = 'file' in vocabulary ? vocabulary.file : 'the recipe';
  const isOutdated = info && info.changedFields.length > 0;
  return (
    <section class={`note frozen ${isOutdated ? 'warning' : ''}`} aria-label="Frozen vocabulary">
      <p>
        Frozen in <bdi title={origin}>{origin.split(/[\\/]/).at(-1)}</bdi>
        {info && (
          <span class="muted">
            {info.documentCount === undefined
              ? '; the IDF follows the corpus'
              : `, with the IDF of ${formatPlural(info.documentCount, 'document')}`}
          </span>
        )}
        . <Link onClick={() => changeRecipe({ vocabulary: null })}>Unfreeze</Link>
      </p>
      {isOutdated && (
        <p role="status">
          The recipe has changed since, in: {info.changedFields.join(', ')}.{' '}
          <Link onClick={() => changeRecipe(info.restorePatch)}>Change back</Link>
        </p>
      )}
    </section>
  );
}
