// The only module that imports @vscode/webview-ui-toolkit, so that the toolkit can be replaced.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

const createToolkitElement = (tag: string, props: object, children?: ComponentChildren) =>
  h(`vscode-${tag}`, props as never, children);
const getEventTarget = (event: Event) => event.currentTarget as HTMLInputElement;

interface ButtonProps {
  children: ComponentChildren;
  onClick(): void;
  /** `icon` has no background; use it for small inline actions. */
  appearance?: 'primary' | 'secondary' | 'icon';
  /** The accessible name and tooltip. Required when the content is only a symbol. */
  label?: string;
  disabled?: boolean;
}

export function Button({ children, onClick, appearance = 'secondary', label, disabled }: ButtonProps) {
  return createToolkitElement('button', { appearance, onClick, disabled, title: label, 'aria-label': label }, children);
}

export const CloseButton = ({ label, onClick }: { label: string; onClick(): void }) => (
  <Button appearance="icon" label={label} onClick={onClick}>
    ✕
  </Button>
);

interface CheckboxProps {
  children: ComponentChildren;
  checked: boolean;
  onChange(checked: boolean): void;
  title?: string;
}

export function Checkbox({ children, checked, onChange, title }: CheckboxProps) {
  // The toolkit also fires `change` when `checked` is set programmatically.
  const handleChange = (event: Event) => getEventTarget(event).checked !== checked && onChange(!checked);
  return createToolkitElement('checkbox', { checked, title, onChange: handleChange }, children);
}

interface DropdownProps<Value extends string> {
  label: string;
  value: Value;
  /** The display text for each value. */
  options: Partial<Record<Value, string>> | [Value, string][];
  onChange(value: Value): void;
}

export function Dropdown<Value extends string>({ label, value, options, onChange }: DropdownProps<Value>) {
  const entries = Array.isArray(options) ? options : Object.entries(options);
  const handleChange = (event: Event) =>
    getEventTarget(event).value !== value && onChange(getEventTarget(event).value as Value);
  const optionElements = entries.map(([optionValue, text]) =>
    createToolkitElement(
      'option',
      { key: optionValue, value: optionValue, selected: optionValue === value },
      text as string,
    ),
  );
  // The toolkit shows the first option if `options` and `value` change together, so `key` remounts it when `options`
  // change.
  return createToolkitElement(
    'dropdown',
    { key: entries.join(), value, 'aria-label': label, position: 'below', onChange: handleChange },
    optionElements,
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  size?: number;
  /** Called on every keystroke. */
  onInput?(value: string): void;
  /** Called on Enter or blur. */
  onChange?(value: string): void;
}

export function TextField({ label, value, placeholder, size, onInput, onChange }: TextFieldProps) {
  const ref = useRef<HTMLInputElement>(null);
  // Assign `value` only when it changes, so that a re-render does not overwrite uncommitted input.
  useLayoutEffect(() => {
    if (ref.current) ref.current.value = value;
  }, [value]);
  const handlers = {
    onInput: (event: Event) => onInput?.(getEventTarget(event).value),
    onChange: (event: Event) => onChange?.(getEventTarget(event).value),
  };
  return createToolkitElement(
    'text-field',
    { ref, placeholder, size, class: 'hidden-label', 'aria-label': label, ...handlers },
    label,
  );
}
