import { useState } from 'preact/hooks';
import { describeVocabularyChange, type TermGroup } from '../../../src/core/diagnostics/vocabulary-change.ts';
import { findDifferingFields } from '../../../src/core/recipe/presets.ts';
import { STAGE_BY_FIELD } from '../../../src/core/recipe/stages.ts';
import { formatCount, formatPlural } from '../../../src/core/util/format.ts';
import { usePanel, useQuery, useViewState } from '../../app/hooks.ts';
import { dispatchAction } from '../../app/host-client.ts';
import { Link } from '../../components/buttons.tsx';
import { CloseButton } from '../../components/controls.tsx';
import { Term } from '../../components/term.tsx';

/** Shows how the last recipe change affected the displayed vocabulary. */
export function RecipeChangeSummary() {
  const { recipe, previousRecipe, areAnswersHidden, tab } = usePanel().state;
  const [isExpanded, setExpanded] = useViewState('change-open', false);
  const changeKey = JSON.stringify([previousRecipe, recipe]);
  const [requestedKey, setRequestedKey] = useState<string>();
  const options = { useCorpus: tab === 'documents' || tab === 'explore', forceRecount: requestedKey === changeKey };
  const isShown =
    previousRecipe !== undefined &&
    !areAnswersHidden &&
    findDifferingFields(previousRecipe, recipe).some((field) => STAGE_BY_FIELD[field] !== 'labels');
  const { result: change, error, isStale } = useQuery('getRecipeChange', isShown && [previousRecipe, options]);
  if (!isShown) return null;
  return (
    <section class="recipe-change" aria-label="The last change of recipe" aria-busy={isStale}>
      <div class="change-line">
        {change ? (
          <Link isExpanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
            {describeVocabularyChange(change)}
          </Link>
        ) : isStale || error ? (
          <span class="muted">{isStale ? 'Comparing with the last recipe…' : `Cannot compare: ${error}`}</span>
        ) : (
          <Link onClick={() => setRequestedKey(changeKey)}>Count again, to compare with the last recipe</Link>
        )}
        <span class="inline-group align-end">
          <Link onClick={() => dispatchAction('undoRecipeChange')}>Undo</Link>
          <CloseButton label="Dismiss this change’s summary" onClick={() => dispatchAction('dismissRecipeChange')} />
        </span>
      </div>
      {change && isExpanded && (
        <dl class="definition-list">
          <TermGroupRow name="Gained" group={change.gained} />
          <TermGroupRow name="Lost" group={change.lost} />
          <dt>Stayed</dt>
          <dd>
            {formatPlural(change.movedCount + change.unmovedCount, 'term')} of {change.name},{' '}
            {formatCount(change.movedCount)} with a new index
          </dd>
        </dl>
      )}
    </section>
  );
}

function TermGroupRow({ name, group: { termCount, topTerms } }: { name: string; group: TermGroup }) {
  if (termCount === 0) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd class="example-list">
        {topTerms.map(({ term, count }) => (
          <span key={term} title={formatPlural(count, 'occurrence')}>
            <Term term={term} />
          </span>
        ))}
        {termCount > topTerms.length && <span class="muted">and {formatCount(termCount - topTerms.length)} more</span>}
      </dd>
    </>
  );
}
