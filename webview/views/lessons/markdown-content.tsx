import { h } from 'preact';
import type { MarkdownNode as Part } from '../../../src/core/lessons/lesson.ts';
import type { Measure } from '../../../src/core/lessons/measures.ts';
import { useQuery } from '../../app/hooks.ts';

export function MarkdownContent({ nodes }: { nodes: Part[] }) {
  return (
    <>
      {nodes.map((node, index) => {
        if (typeof node === 'string') return node;
        if (!('tag' in node)) return <InlineMeasure key={index} measure={node} />;
        const children = node.children.length > 0 ? <MarkdownContent nodes={node.children} /> : undefined;
        return h(node.tag, { key: index, href: node.href }, children);
      })}
    </>
  );
}

/** An inline measure, re-evaluated when the text or the recipe changes. */
function InlineMeasure({ measure }: { measure: Measure }) {
  const { result, error } = useQuery('formatMeasure', [measure]);
  return (
    <bdi class={result && result.length < 30 ? 'measure-value short' : 'measure-value'} title={error}>
      {result ?? (error ? '(none in this text)' : '…')}
    </bdi>
  );
}
