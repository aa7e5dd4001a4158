import type { ComponentChildren } from 'preact';
import type { SourceRange } from '../../src/queries/selection.ts';
import { dispatchAction } from '../app/host-client.ts';
import { Link } from './buttons.tsx';

export const CARD_HEIGHT = 78;

export const revealDocument = (range: SourceRange) => dispatchAction('goToRange', { ...range, end: range.start });

/** A document's name. A long name is truncated in the middle, to keep its directory and its suffix. */
export function DocumentName({ name }: { name: string }) {
  const characters = [...name];
  const prefixLength = characters.length > 20 ? characters.length - 10 : characters.length;
  return (
    <bdi class="name" title={name}>
      <span>{characters.slice(0, prefixLength).join('')}</span>
      {characters.slice(prefixLength).join('')}
    </bdi>
  );
}

export const DocumentLink = ({ name, range }: { name: string; range: SourceRange }) => (
  <Link label={`Open ${name}`} onClick={() => revealDocument(range)}>
    <DocumentName name={name} />
  </Link>
);

interface DocumentCardProps {
  name: string;
  range: SourceRange;
  /** The value shown at the right of the title row. */
  value: ComponentChildren;
  /** The document's terms. */
  children: ComponentChildren;
}

export function DocumentCard({ name, range, value, children }: DocumentCardProps) {
  return (
    <div class="document" style={{ height: `${CARD_HEIGHT}px` }}>
      <div class="document-title">
        <DocumentLink name={name} range={range} />
        {value}
      </div>
      <div class="document-terms">{children}</div>
    </div>
  );
}

export const getBaseName = (name: string) => name.slice(name.lastIndexOf('/') + 1);
