import { useLayoutEffect, useState } from 'preact/hooks';
import type { Recipe } from '../../../src/core/recipe/schema.ts';
import { getTokenizerDisplayName } from '../../../src/core/recipe/subword-names.ts';
import { formatThreshold, parseThreshold, THRESHOLD_FORMATS } from '../../../src/core/recipe/thresholds.ts';
import { Button, Dropdown, TextField } from '../../components/controls.tsx';
import { usePanel } from '../hooks.ts';
import { dispatchAction, reportInvalidInput } from '../host-client.ts';

export const changeRecipe = (patch: Partial<Recipe>) => dispatchAction('changeRecipe', patch);

interface RecipeFieldProps<Field> {
  field: Field;
  label: string;
}

type EnumField = { [Field in keyof Recipe]: Recipe[Field] extends string ? Field : never }[keyof Recipe];

export function RecipeDropdown({
  field,
  label,
  options,
}: RecipeFieldProps<EnumField> & { options: Record<string, string> | [string, string][] }) {
  const value: string = usePanel().state.recipe[field];
  return (
    <Dropdown
      label={label}
      value={value}
      options={options}
      onChange={(selectedValue) => changeRecipe({ [field]: selectedValue })}
    />
  );
}

interface AsyncDropdownProps {
  label: string;
  value: string;
  options: [string, string][];
  onChange(value: string): Promise<unknown>;
}

/** A dropdown with an asynchronous `onChange`. It reverts to `value` if the change is cancelled or rejected. */
export function AsyncDropdown({ value, onChange, ...dropdownProps }: AsyncDropdownProps) {
  const [completedChange, setCompletedChange] = useState<{ selectedValue: string }>();
  const [resetCount, setResetCount] = useState(0);
  useLayoutEffect(() => {
    if (completedChange && completedChange.selectedValue !== value) setResetCount(resetCount + 1);
  }, [completedChange]);
  const handleChange = (selectedValue: string) =>
    onChange(selectedValue).then(() => setCompletedChange({ selectedValue }));
  return <Dropdown key={resetCount} value={value} onChange={handleChange} {...dropdownProps} />;
}

export function ThresholdField({ field, label }: RecipeFieldProps<'minDf' | 'maxDf'>) {
  const handleChange = (text: string) => {
    const threshold = parseThreshold(text.trim());
    if (threshold) changeRecipe({ [field]: threshold });
    else reportInvalidInput(label, text, THRESHOLD_FORMATS);
  };
  return (
    <TextField label={label} size={4} value={formatThreshold(usePanel().state.recipe[field])} onChange={handleChange} />
  );
}

export function LimitField({
  field,
  label,
  placeholder,
}: RecipeFieldProps<'maxTerms' | 'maxLength'> & { placeholder: string }) {
  const handleChange = (text: string) => {
    if (text.trim() === '') changeRecipe({ [field]: null });
    else if (/^[1-9]\d*$/.test(text.trim())) changeRecipe({ [field]: Number(text) });
    else reportInvalidInput(label, text, 'a whole number from 1, or nothing for no limit');
  };
  return (
    <TextField
      label={label}
      size={5}
      placeholder={placeholder}
      value={String(usePanel().state.recipe[field] ?? '')}
      onChange={handleChange}
    />
  );
}

export const PatternField = () => (
  <span class="pattern-field">
    <TextField
      label="Pattern, in Python’s syntax"
      size={24}
      value={usePanel().state.recipe.pattern ?? ''}
      onChange={(pattern) => changeRecipe({ pattern })}
    />
  </span>
);

export function TokenizerPicker() {
  const model = usePanel().state.recipe.model ?? '';
  return (
    <Button label={`${model}: choose another model`} onClick={() => dispatchAction('chooseAndApplyTokenizer')}>
      {getTokenizerDisplayName(model)}…
    </Button>
  );
}
