import { useState } from 'preact/hooks';
import { escapeInvisibleCharacters, formatCount, formatPlural } from '../../../src/core/util/format.ts';
import { createOneHotVector, type LabelTable } from '../../../src/core/vectorization/labels.ts';
import { changeRecipe } from '../../app/header/recipe-fields.tsx';
import { usePanel } from '../../app/hooks.ts';
import { Link, SegmentedControl } from '../../components/buttons.tsx';
import { Button } from '../../components/controls.tsx';
import { Table } from '../../components/table.tsx';

const MAX_ONE_HOT_LENGTH = 10;

export function LabelEditor({ table: { rankedLabels, unrankedLabels, unlabelledCount } }: { table: LabelTable }) {
  const { labelEncoding, labelOrder } = usePanel().state.recipe;
  const [selectedLabel, setSelectedLabel] = useState<string>();
  const order = rankedLabels.map(({ label }) => label);
  const rows = [...rankedLabels, ...unrankedLabels];
  const selectedIndex = rows.findIndex(({ label }) => label === selectedLabel);
  const moveLabel = (offset: number) => {
    const targetIndex = selectedIndex + offset;
    if (targetIndex >= 0 && targetIndex < order.length)
      changeRecipe({
        labelOrder: order.with(selectedIndex, order[targetIndex]).with(targetIndex, order[selectedIndex]),
      });
  };
  const renderEncoding = (rank: number) => {
    if (rank >= rankedLabels.length) return <span class="muted">not in the order</span>;
    if (labelEncoding === 'rank') return rank;
    return rankedLabels.length > MAX_ONE_HOT_LENGTH ? (
      `1 in column ${rank}`
    ) : (
      <span class="term">{createOneHotVector(rank, rankedLabels.length).join(' ')}</span>
    );
  };
  const canMove = selectedIndex >= 0 && selectedIndex < rankedLabels.length;
  return (
    <>
      <div class="toolbar">
        <SegmentedControl
          label="Encoding of labels"
          value={labelEncoding}
          options={{ 'one-hot': 'One-hot (nominal)', rank: 'Ranks (ordinal)' }}
          onChange={(encoding) => changeRecipe({ labelEncoding: encoding })}
        />
        <span class="inline-group">
          <Button appearance="icon" label="Move the chosen label up" disabled={!canMove} onClick={() => moveLabel(-1)}>
            ↑
          </Button>
          <Button appearance="icon" label="Move the chosen label down" disabled={!canMove} onClick={() => moveLabel(1)}>
            ↓
          </Button>
        </span>
        {unrankedLabels.length > 0 && (
          <Link onClick={() => changeRecipe({ labelOrder: rows.map(({ label }) => label) })}>Add the new labels</Link>
        )}
      </div>
      <Table
        isCompact
        label="Labels"
        columns={[
          { title: 'Label' },
          { title: 'Documents', width: 92 },
          { title: labelEncoding === 'rank' ? 'Rank' : 'One-hot' },
        ]}
        rowCount={rows.length}
        selectedIndex={selectedIndex}
        renderRow={(rank) => {
          const { label, documentCount } = rows[rank];
          return {
            cells: [
              <bdi key="label">{escapeInvisibleCharacters(label)}</bdi>,
              formatCount(documentCount),
              renderEncoding(rank),
            ],
            onActivate: () => setSelectedLabel(label),
          };
        }}
      />
      <p class="muted">
        {labelOrder ? 'This order is fixed.' : 'Sorted for now. Moving a label, or freezing, fixes the order.'}
        {unlabelledCount > 0 && ` ${formatPlural(unlabelledCount, 'document has', 'documents have')} no label.`}
      </p>
    </>
  );
}
