import type { ComponentChildren } from 'preact';
import { Button } from './controls.tsx';

interface LinkProps {
  children: ComponentChildren;
  onClick(): void;
  title?: string;
  /** The accessible name, if the visible text is an abbreviation of it. */
  label?: string;
  /** If defined, the link is a disclosure button, with an arrow that shows this state. */
  isExpanded?: boolean;
  /** Aligns the link to the end of its toolbar. */
  isEndAligned?: boolean;
}

/** A button styled as a link. The click does not propagate, so it can be nested in a clickable row. */
export function Link({ children, onClick, label, title = label, isExpanded, isEndAligned }: LinkProps) {
  const handleClick = (event: Event) => {
    event.stopPropagation();
    onClick();
  };
  return (
    <button
      type="button"
      class={isEndAligned ? 'link align-end' : 'link'}
      title={title}
      aria-label={label}
      aria-expanded={isExpanded}
      onClick={handleClick}
    >
      {children}
    </button>
  );
}

interface SegmentedControlProps<Value extends string> {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange(value: Value): void;
}

/** A row of mutually exclusive toggle buttons. */
export function SegmentedControl<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentedControlProps<Value>) {
  return (
    <fieldset class="segmented-control" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </fieldset>
  );
}

interface DisclosureGroupProps<Name extends string> {
  /** A section without a title is omitted. */
  titles: Record<Name, string | false | undefined>;
  expanded: Name | '';
  onChange(expanded: Name | ''): void;
}

/** A row of disclosure buttons, of which at most one is expanded. */
export function DisclosureGroup<Name extends string>({ titles, expanded, onChange }: DisclosureGroupProps<Name>) {
  return (
    <div class="toolbar disclosure-group">
      {(Object.keys(titles) as Name[])
        .filter((name) => titles[name])
        .map((name) => (
          <Link key={name} isExpanded={expanded === name} onClick={() => onChange(expanded === name ? '' : name)}>
            {titles[name]}
          </Link>
        ))}
    </div>
  );
}

interface PagerProps {
  /** The plural noun for the paged items, such as "tokens". */
  itemName: string;
  pageIndex: number;
  isLastPage: boolean;
  onChange(pageIndex: number): void;
  children: ComponentChildren;
}

export function Pager({ itemName, pageIndex, isLastPage, onChange, children }: PagerProps) {
  if (pageIndex === 0 && isLastPage) return null;
  return (
    <span class="inline-group align-end">
      <Button
        appearance="icon"
        label={`Earlier ${itemName}`}
        disabled={pageIndex === 0}
        onClick={() => onChange(pageIndex - 1)}
      >
        ‹
      </Button>
      {children}
      <Button
        appearance="icon"
        label={`Later ${itemName}`}
        disabled={isLastPage}
        onClick={() => onChange(pageIndex + 1)}
      >
        ›
      </Button>
    </span>
  );
}
